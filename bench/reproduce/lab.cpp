#include "bench/reproduce/lab.hpp"

#include <fmt/core.h>

#include <utility>

#include "bench/measure/measure.hpp"
#include "bench/results/result_file.hpp"
#include "esidh/detail/files.hpp"

namespace esidh::bench {

Lab::Lab(std::filesystem::path raw_folder, bool overwrite, double time_scale, const Observer& observer)
    : folder_(std::move(raw_folder)), overwrite_(overwrite), time_scale_(time_scale), observer_(observer) {}

std::filesystem::path Lab::reserve(const std::string& id) const {
  detail::make_folder(folder_);
  std::filesystem::path path = folder_ / (id + ".json");
  detail::require_writable(path, overwrite_);
  return path;
}

Observer Lab::observer_for(const std::string& id) const {
  Observer named = observer_;
  named.progress = [this, id](std::string_view stage, double fraction) {
    observer_.progress(fmt::format("{} {}", stage, id), fraction);
  };
  return named;
}

const Results& Lab::exchanges(const std::string& id, Request request) {
  if (const auto done = runs_.find(id); done != runs_.end()) return done->second;
  const std::filesystem::path path = reserve(id);
  if (request.budget) *request.budget *= time_scale_;
  Results results = measure(request, observer_for(id));
  if (results.rounds() > 0) detail::write_file(path, to_result_file(results), {.overwrite = overwrite_});
  if (results.interrupted) throw Interrupted();
  result_files_.push_back(path);
  return runs_[id] = std::move(results);
}

const Timings& Lab::time(const std::string& id, const std::vector<Job>& jobs, Seconds budget) {
  if (const auto done = timings_.find(id); done != timings_.end()) return done->second;
  const std::filesystem::path path = reserve(id);
  Timings timings = time_jobs(jobs, budget * time_scale_, observer_for(id));
  detail::write_file(path, to_timings_file(timings), {.overwrite = overwrite_});
  if (observer_.interrupted()) throw Interrupted();
  return timings_[id] = std::move(timings);
}

}  // namespace esidh::bench
