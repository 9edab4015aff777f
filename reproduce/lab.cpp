#include "reproduce/lab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "bench/measure/measure.hpp"
#include "bench/results/result_file.hpp"
#include "render/runs/run_files.hpp"
#include "reproduce/verdict.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::reproduce {

const bench::Results& Lab::run(const std::string& id, bench::Request request,
                               const std::function<bench::Lineup(const bench::Observer&)>& open) {
  unsigned_runs_.insert(id);
  if (const auto done = runs_.find(id); done != runs_.end()) return done->second;
  // A new run is read from its text too, so that its tables are the same after resuming.
  const std::string what = "result file " + support::in_quotes(folder_.file_of(id).string());
  const auto keep = [&](const std::string& text) -> const bench::Results& {
    folder_.store(id, text);
    return runs_[id] = bench::parse_result_file(text, what);
  };
  if (const std::optional<std::string> text = folder_.earlier(id)) {
    const bench::Results stored = bench::parse_result_file(*text, what);
    bench::Environment here = bench::current_environment();
    here.backend = stored.environment.backend;  // A close race between back ends may end either way.
    if (stored.environment != here)
      support::fail_input("the {} is from another machine or build; move it out of the folder", what);
    if (!stored.interrupted) return keep(*text);
  }
  support::require_writable(folder_.file_of(id), folder_.may_replace());
  if (request.budget) *request.budget *= time_scale_;
  bench::Observer named = observer_;
  named.progress = [&](std::string_view stage, double fraction) {
    observer_.progress(fmt::format("{}, {}", id, stage), fraction);
  };
  const bench::Results results = open ? run_rounds(open(named), request, named) : measure(request, named);
  if (!results.interrupted) return keep(render::to_result_file(results));
  if (results.rounds() > 0) folder_.store(id, render::to_result_file(results));
  throw Interrupted();
}

void Lab::sign(render::Table& table) {
  for (const std::string& id : std::exchange(unsigned_runs_, {})) {
    const bench::Results& run = runs_.at(id);
    if (table.facts.empty()) table.facts = {{"CPU", run.environment.cpu}, {"Commit", run.environment.commit}};
    table.facts.emplace_back("Run " + id,
                             fmt::format("{}, {}", run.date, support::counted(run.rounds(), "round")));
    for (const std::string& warning : doubts_of(run).warnings)
      table.warnings.push_back(fmt::format("{} (Run {}.)", warning, id));
  }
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
