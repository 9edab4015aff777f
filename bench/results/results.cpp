#include "bench/results/results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include "support/text.hpp"

namespace esidh::bench {

std::string cores_text(int cores) { return support::counted(cores, "core"); }

std::string describe(const Contestant& contestant) {
  std::string what = contestant.params + (contestant.compressed ? " compressed" : "") +
                     (contestant.batch > 0 ? " batch" : "");
  if (contestant.is_peer()) {
    return fmt::format("{} on {}{}", contestant.peer, what,
                       contestant.cores > 1 ? " with " + cores_text(contestant.cores) : "");
  }
  for (const std::string& word : {contestant.variant, contestant.operation})
    what += word.empty() ? "" : ' ' + word;
  std::vector<std::string> options{contestant.method(), contestant.backend};
  if (contestant.model != Contestant{}.model) options.push_back(contestant.model);
  std::erase(options, "");
  if (!options.empty()) what += fmt::format(" ({})", fmt::join(options, ", "));
  return fmt::format("{} on {}", what, cores_text(contestant.cores));
}

bool are_rivals(const Contestant& ours, const Contestant& peer) {
  // The eSIDH paper's pairs differ by 1% to 3%, and neighbouring security levels by 13% or more.
  constexpr double tolerance = 1.05;
  const auto [smaller, larger] = std::minmax(ours.prime_bits, peer.prime_bits);
  return ours.params == peer.params || (ours.extended && !peer.extended && larger <= tolerance * smaller);
}

Samples Row::totals_ns() const {
  Samples sums(rounds());
  for (std::size_t part = description_of(contestant.job).first_in_total; part < samples_ns.size(); ++part)
    std::ranges::transform(sums, samples_ns[part], sums.begin(), std::plus());
  return sums;
}

double Row::predicted_total_ns() const { return std::reduce(predicted_ns.begin(), predicted_ns.end()); }

bool Results::has_batches() const {
  return std::ranges::any_of(rows, [](const Row& row) { return row.contestant.batch > 0; });
}

bool Results::shows_degrees() const {
  NamedSets sets;
  for (const Row& row : rows) sets.emplace(row.contestant.params, row.contestant.numbers);
  return job() != Job::operation && bench::shows_degrees(sets);
}

std::size_t Results::rounds() const {
  const auto row = std::ranges::find_if(rows, &Row::measured);
  return row == rows.end() ? 0 : row->rounds();
}

}  // namespace esidh::bench
