#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/results.hpp"

namespace esidh::reproduce {

enum class Verdict : std::uint8_t { reproduced, not_observed, inconclusive, needs_more_cores };
inline constexpr std::array<const char*, 4> verdict_names{"reproduced", "not observed", "inconclusive",
                                                          "needs more cores"};
inline const char* to_string(Verdict verdict) { return verdict_names.at(static_cast<std::size_t>(verdict)); }

/// Why a run gives no verdict. Of several causes the first here is blamed, since a busy machine also makes
/// the cores unequal and the rounds few.
enum class Fault : std::uint8_t { none, busy_machine, unequal_cores, short_run };
inline constexpr std::array<const char*, 4> fault_names{"", "busy machine", "unequal cores", "short run"};
inline const char* to_string(Fault fault) { return fault_names.at(static_cast<std::size_t>(fault)); }

/// The warnings that bench gives on a run, and what they come to.
struct Doubts {
  Fault fault = Fault::none;
  std::vector<std::string> warnings{};

  /// Whether the machine is at fault, so that a longer run would not help.
  [[nodiscard]] bool is_disturbed() const {
    return fault == Fault::busy_machine || fault == Fault::unequal_cores;
  }
};
/// Where the machine is at fault, no warning advises a longer run.
Doubts doubts_of(const bench::Results& run);

/// What we have on a ratio of two times.
struct Evidence {
  std::optional<bench::Estimate> measured{};  ///< Absent if the machine has too few cores.
  double seconds = 0;                         ///< The length of the run.
  /// The rounds that `measured` needs for a verdict, over those that it has. At most 1 if they are enough.
  double shortfall = 0;
  // No noise touches these.
  std::optional<double> counted{};  ///< It follows from the products of limbs on the longest path.
  std::optional<double> planned{};  ///< It follows from the plans, with the built-in costs.
  Doubts doubts{};
  /// In the place of `measured`: the measured ratio on one core, times the simulated gains from more.
  std::optional<double> simulated{};
};

struct Judgement {
  Verdict verdict;
  Fault cause = Fault::none;     ///< An inconclusive verdict has one.
  double seconds_to_settle = 0;  ///< If that is a short run, one of this length would probably decide.
};

/// What a claim asserts.
enum class Assertion : std::uint8_t {
  size,       ///< That the ratio is about so much. Within 3% of 1, it may lie on either side of 1.
  direction,  ///< Also that one side is the faster, however little.
};

/// A claim's band reaches 5% either way, but keeps at least half of a claimed gain or loss. The claim is
/// reproduced if the whole interval is in the band, and not observed if none of it is. The verdict is the
/// same for a ratio and for its inverse.
Judgement judge(double claimed, const Evidence& evidence, Assertion assertion);

}  // namespace esidh::reproduce
