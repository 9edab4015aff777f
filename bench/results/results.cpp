#include "bench/results/results.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace esidh::bench {

std::string describe(const Contestant& contestant) {
  const std::string set = contestant.params + (contestant.compressed ? " compressed" : "") +
                          (contestant.batch > 0 ? " batch" : "");
  if (contestant.is_peer()) return fmt::format("{} on {}", contestant.peer, set);
  const std::string model = contestant.model == Contestant{}.model ? "" : ", " + contestant.model;
  return fmt::format("{} {} ({}, {}{}) on {} core{}", set, contestant.variant, contestant.schedule,
                     contestant.backend, model, contestant.cores, contestant.cores == 1 ? "" : "s");
}

bool are_rivals(const Contestant& ours, const Contestant& peer) {
  // The eSIDH paper's pairs differ by 1% to 3%, and neighbouring security levels by 13% or more.
  constexpr double tolerance = 1.05;
  const auto [smaller, larger] = std::minmax(ours.prime_bits, peer.prime_bits);
  return ours.params == peer.params || (ours.extended && !peer.extended && larger <= tolerance * smaller);
}

std::vector<std::int64_t> Row::totals_ns() const {
  std::vector<std::int64_t> sums(rounds());
  for (const auto& samples : samples_ns) {
    for (std::size_t round = 0; round < sums.size(); ++round) sums[round] += samples[round];
  }
  return sums;
}

bool Results::has_batches() const {
  return std::ranges::any_of(rows, [](const Row& row) { return row.contestant.batch > 0; });
}

std::size_t Results::rounds() const {
  const auto row = std::find_if(rows.begin(), rows.end(), [](const Row& r) { return r.measured(); });
  return row == rows.end() ? 0 : row->rounds();
}

}  // namespace esidh::bench
