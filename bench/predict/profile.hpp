#pragma once

#include <string>

#include "bench/predict/costs.hpp"
#include "bench/results/observer.hpp"
#include "protocol/setting.hpp"

// Where the costs of a prediction come from. All of these throw Error.

namespace esidh::bench {

Costs builtin_profile(const protocol::CompiledSetting& operations);

/// Measures this machine for about two seconds.
Costs calibrated_profile(const Parameters& parameters, Backend backend, Model model,
                         const Observer& observer);

/// The text of a profile file, for costs that were calibrated on this machine.
std::string to_profile_file(const protocol::CompiledSetting& operations, const strategies::CostModel& costs);
/// The costs in a profile file, which must be for this prime and model, and have all its operations.
Costs read_profile_file(const std::string& path, const protocol::CompiledSetting& operations);

}  // namespace esidh::bench
