#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/statistics.hpp"

namespace esidh::reproduce {

enum class Verdict : std::uint8_t { reproduced, not_observed, inconclusive, needs_more_cores };
inline constexpr std::array<const char*, 4> verdict_names{"reproduced", "not observed", "inconclusive",
                                                          "needs more cores"};
inline const char* to_string(Verdict verdict) { return verdict_names.at(static_cast<std::size_t>(verdict)); }

/// How many of each verdict.
using Tally = std::array<int, verdict_names.size()>;
/// Such as "3 reproduced, 1 not observed, 0 inconclusive, 0 need more cores."
std::string tally_text(const Tally& tally);

/// What we have on a ratio of two times.
struct Evidence {
  std::optional<bench::Estimate> measured{};  ///< Absent if the machine has too few cores.
  double seconds = 0;                         ///< The length of the run.
  /// The rounds that `measured` needs for a verdict, over those that it has. At most 1 if they are enough.
  double shortfall = 0;
  // No noise touches these.
  std::optional<double> counted{};  ///< It follows from the products of limbs on the longest path.
  std::optional<double> planned{};  ///< It follows from the plans, with the built-in costs.
  /// The warnings on the figures of the run. With any, there is no verdict.
  std::vector<std::string> warnings{};
  /// In the place of `measured`: the measured ratio on one core, times the simulated gains from more.
  std::optional<double> simulated{};
};

struct Judgement {
  Verdict verdict;
  double seconds_to_settle = 0;  ///< A run this long, with no warning, would probably decide the claim.
};

/// What a claim asserts.
enum class Assertion : std::uint8_t {
  size,       ///< That the ratio is about so much. Within 3% of 1, it may lie on either side of 1.
  direction,  ///< Also that one side is the faster, however little.
};

/// Judges a claim as verdict_rule says. The verdict is the same for a ratio and for its inverse.
Judgement judge(double claimed, const Evidence& evidence, Assertion assertion);
inline constexpr const char* verdict_rule =
    "Rule: a claim's band reaches 5% either way, but keeps at least half of a claimed gain or loss. "
    "Reproduced: our whole interval is in the band. Not observed: none of it is, in our code and on this "
    "machine. Otherwise inconclusive, with the run that would settle it. A run with a warning gives no "
    "verdict. Count and plan are free of noise: the ratio of limb products on the longest path, and that of "
    "the plans.";

}  // namespace esidh::reproduce
