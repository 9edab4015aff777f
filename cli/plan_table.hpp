#pragma once

#include <string>

#include "bench/predict/plan_report.hpp"

namespace esidh::cli {

std::string render_plan_table(const bench::PlanReport& report);
std::string render_plan_table(const bench::ChainReport& report);

/// The serial strategies, each as a line that can be pasted into a C array.
std::string render_strategies(const bench::PlanReport& report);
std::string render_strategies(const bench::ChainReport& report);

}  // namespace esidh::cli
