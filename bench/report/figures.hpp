#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "bench/report/section.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

// What each figure shows; plots.py decides how it looks. There is no figure without the data for it.

/// Speed-up against cores, with one panel for each size of prime. Needs a measured row on one core.
std::optional<Figure> scaling_figure(const Results& results);

/// Exchanges per second against cores, for a run of batches.
std::optional<Figure> throughput_figure(const Results& results);

/// Time per phase, on the fewest and the most cores that were measured.
std::optional<Figure> phases_figure(const Results& results);

/// The table's pairings.
std::optional<Figure> published_figure(const Table& table);

/// The schedules of a Chrome trace that have the most cores. `what` names the file. Throws Error.
Figure timeline_figure(const nlohmann::json& trace, const std::string& what);

/// Plans the run's largest built-in set on the most cores that were measured, under each of its schedules.
std::optional<Figure> planned_timeline_figure(const Results& results);

}  // namespace esidh::bench
