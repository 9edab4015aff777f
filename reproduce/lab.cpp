#include "reproduce/lab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bench/measure/measure.hpp"
#include "render/runs/run_files.hpp"
#include "support/files.hpp"

namespace esidh::reproduce {

Lab::Lab(std::filesystem::path raw_folder, bool overwrite, double time_scale, const bench::Observer& observer)
    : folder_(std::move(raw_folder)), overwrite_(overwrite), time_scale_(time_scale), observer_(observer) {}

const bench::Results& Lab::run(const std::string& id, bench::Request request,
                               const std::function<bench::Lineup(const bench::Observer&)>& open) {
  if (const auto done = runs_.find(id); done != runs_.end()) return done->second;
  support::require_writable(file_of(id), overwrite_);
  if (request.budget) *request.budget *= time_scale_;
  bench::Observer named = observer_;
  named.progress = [&](std::string_view stage, double fraction) {
    observer_.progress(fmt::format("{}, {}", id, stage), fraction);
  };
  bench::Results results = open ? run_rounds(open(named), request, named) : measure(request, named);
  if (results.rounds() > 0) support::store_result(file_of(id), render::to_result_file(results), overwrite_);
  if (results.interrupted) throw Interrupted();
  return runs_[id] = std::move(results);
}

void Lab::exhibit(const std::string& id) {
  if (std::ranges::count(exhibits_, file_of(id)) == 0) exhibits_.push_back(file_of(id));
}

std::int64_t Lab::effort(std::int64_t full) const {
  return time_scale_ < 0.1
             ? 0
             : static_cast<std::int64_t>(static_cast<double>(full) * std::min(time_scale_, 1.0));
}

void Lab::note_progress(double fraction) const {
  if (observer_.interrupted()) throw Interrupted();
  observer_.progress("planning", fraction);
}

}  // namespace esidh::reproduce
