#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "strategies/own/task_list.hpp"
#include "strategies/trees/strategy.hpp"

namespace esidh::strategies {

/// A strategy that a user brings, as it was read: trees or whole schedules. Whether it fits a phase is
/// checked when that is planned.
struct OwnStrategy {
  std::string name;  ///< Tables show it.
  std::string what;  ///< Messages start with it, such as "the strategy 'sike.txt'".
  /// Trees in SIKE's list notation, from the smallest prime.
  std::vector<std::vector<int>> lists{};
  /// Whole schedules, by their cores in ascending order.
  std::vector<TaskList> schedules{};

  /// The fewest cores on which it runs as it is written.
  [[nodiscard]] int least_cores() const { return schedules.empty() ? 1 : schedules.front().cores; }
  /// Whether it is written as one tree for a chain of so many steps, and not as one for each prime.
  [[nodiscard]] bool is_one_tree(int steps) const;
  /// Whether its schedules have the isogenies of this degree in pieces.
  [[nodiscard]] bool has_pieces(int degree) const;
};

/// Reads either form. A text may label some lists with "alice" and others with "bob", and `party` is the one
/// that counts, if either does. `what` names the text, without an article. Throws Error.
OwnStrategy read_own_strategy(std::string_view text, std::string name, const std::string& what,
                              std::string_view party);

/// Its trees, one for each that the phase has. Throws an Error that names the first wrong entry.
std::vector<Strategy> trees_of(const OwnStrategy& own, const PhaseSpec& spec);

}  // namespace esidh::strategies
