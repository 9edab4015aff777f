#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "esidh/detail/bound_plan.hpp"
#include "esidh/detail/exchange_plan.hpp"
#include "esidh/detail/public_key.hpp"
#include "parallel/executor.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// Runs one phase on a team. A plan for many cores does more work than the serial one, so both are kept:
/// a team that turns out smaller merges the lanes, or runs the serial plan where that is faster.
class PhaseRunner {
 public:
  /// What the phases of one party share, and which must outlive them.
  struct Party {
    Party(const core::ParameterSet& set, const core::Field& field, int party)
        : secret(set.degree(party)), bases(set, field, party) {}

    static std::array<Party, 2> both(const core::ParameterSet& set, const core::Field& field) {
      return {{{set, field, core::ParameterSet::alice}, {set, field, core::ParameterSet::bob}}};
    }

    core::SecretScalar secret;
    FixedBases bases;
  };

  /// `parallel` is empty for a team of one.
  PhaseRunner(strategies::Plan serial, std::optional<strategies::Plan> parallel,
              const strategies::CostModel& costs, const Operations& operations, Party& party);

  /// Takes a secret in range and, for an agreement, the peer's key. Returns the threads that took part.
  int run(parallel::Team& team, std::span<const std::uint8_t> secret, const PublicKey* peer,
          std::span<std::uint8_t> out);

 private:
  static void load(BoundPlan& plan, const PublicKey* peer);
  void run_serial(const PublicKey* peer);

  const core::Field& field_;
  core::SecretScalar& secret_;
  BoundPlan serial_;
  std::optional<BoundPlan> parallel_;
  std::optional<parallel::Executor> executor_;
  std::vector<bool> serial_is_faster_;  ///< By the size of the team.
};

}  // namespace esidh::detail
