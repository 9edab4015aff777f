#include "primes/rival.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "core/torsion/parameter_set.hpp"
#include "protocol/setting.hpp"

namespace esidh::primes {
namespace {

/// Leaves out each prime that another should equal or beat: one that is no longer, has no more steps for Bob,
/// and no fewer zero bits in p + 1.
std::vector<Candidate> undominated(const Search& search) {
  const auto drawbacks = [&](const Candidate& each) {
    return std::tuple(core::bit_length(search.space.value(each)), each.exponents[0], -each.two);
  };
  std::vector<Candidate> sorted = search.primes;
  std::ranges::stable_sort(sorted, {}, drawbacks);
  std::vector<Candidate> kept;
  for (const Candidate& each : sorted) {
    const auto dominates = [&](const Candidate& shorter) {
      return shorter.exponents[0] <= each.exponents[0] && shorter.two >= each.two;
    };
    if (std::ranges::none_of(kept, dominates)) kept.push_back(each);
  }
  return kept;
}

}  // namespace

std::optional<SidhPrime> best_sidh(const Search& search, const Proposal& best, Forecaster& forecaster,
                                   const Watcher& watcher) {
  const Space& space = search.space;
  if (best.alice_exponent == 0) return std::nullopt;
  if (space.ells.size() == 1) return SidhPrime{space, best};
  const int bob_bits = core::bit_length(space.odd_degree(best.candidate));
  // What `best` has beyond its level is an accident, which SIDH need not repeat.
  const int least_bob_bits =
      search.level.empty() ? bob_bits : std::max(space.bob_bits.low, bob_bits - level_bob_margin);
  const int longest = std::min(core::bit_length(space.value(best.candidate)) + 64, core::max_prime_bits);
  const Watcher own{
      .progress = [&](std::string_view, double share) { watcher.progress("the best SIDH prime", share); },
      .interrupted = watcher.interrupted};
  for (const int most_bits : {std::min(space.bits.high, longest), longest}) {
    // A bit of the degree costs least with the prime 3, on any number of cores.
    Search sidh{.space = {.ells = {3},
                          .bits = {space.bits.low, most_bits},
                          .two = {.low = best.alice_exponent},
                          .bob_bits = {least_bob_bits, std::max(bob_bits, least_bob_bits + 3)},
                          .limbs = {.low = space.limbs.low}},
                .alice_exponent = best.alice_exponent};
    sidh.space.widen_cofactor();
    advance(sidh, own);
    if (watcher.interrupted()) break;
    sidh.primes = undominated(sidh);
    const std::vector<Proposal> proposals = ranked(sidh, {.places = 1}, forecaster, own);
    if (!proposals.empty()) return SidhPrime{sidh.space, proposals.front()};
  }
  return std::nullopt;
}

std::optional<Parameters> paper_set(const std::string& level, int bits) {
  if (!level.empty()) {
    const std::string name = level_named(level).paper_set;
    return name.empty() ? std::nullopt : std::optional(Parameters::load(name));
  }
  std::optional<Parameters> best;
  for (const std::string& name : Parameters::builtin_names()) {
    const Parameters set = Parameters::load(name);
    if (protocol::setting_of(set).most_primes() != 2) continue;
    if (!best || std::abs(set.prime_bits() - bits) < std::abs(best->prime_bits() - bits)) best = set;
  }
  return best;
}

}  // namespace esidh::primes
