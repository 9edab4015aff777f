#pragma once

#include <span>

#include "esidh/options.hpp"
#include "parallel/team.hpp"
#include "protocol/overrides.hpp"
#include "strategies/planner.hpp"

namespace esidh::detail {

/// The cores that the options ask for, or else all that may be used. Throws Error.
[[nodiscard]] int cores_for(const Options& options);

/// Whether a team falls back under these options. Tasks that a user has listed run as they are written.
[[nodiscard]] bool falls_back(const Options& options, const protocol::Overrides& overrides);

/// The team for the phases of these planners. Unless the options name a number, it has the cores that pay.
[[nodiscard]] parallel::Team team_for(const Options& options, const protocol::Overrides& overrides,
                                      std::span<strategies::Planner* const> planners);

}  // namespace esidh::detail
