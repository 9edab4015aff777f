#include "render/report/run_notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/text.hpp"

namespace esidh::render {

std::vector<std::pair<std::string, std::string>> facts_of(const bench::Results& results) {
  const bench::Environment& environment = results.environment;
  std::vector<std::pair<std::string, std::string>> facts{
      {"Date", results.date},
      {"CPU", environment.cpu},
      {"CPU features", environment.cpu_features},
      {"Cores available", environment.cores == 0 ? "" : std::to_string(environment.cores)},
      {"Default back end", environment.backend},
      {"Version", environment.version},
      {"Commit", environment.commit},
      {"Compiler", environment.compiler},
      {"Flags", environment.flags},
      {"Rounds", fmt::format("{}{}", results.rounds(), results.interrupted ? ", then interrupted" : "")}};
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  return facts;
}

std::string subject_of(const bench::Results& results) {
  if (results.job() == bench::Job::chain) {
    const bench::Contestant& chain = results.rows[0].contestant;
    return fmt::format("one isogeny of degree {}, carrying {}", chain.numbers.alice_degree,
                       support::counted(chain.points, "point"));
  }
  return std::string(description_of(results.job()).noun) + (results.has_batches() ? " within a batch" : "");
}

std::vector<std::string> baseline_notes(const bench::Results& results, const std::vector<std::size_t>& rows) {
  if (results.job() == bench::Job::operation)
    return {"A speed-up is over the run's first row with the same operation."};
  std::map<std::size_t, std::set<std::string>> sets_by_baseline;
  for (const std::size_t row : rows) {
    const bench::Contestant& who = results.rows[row].contestant;
    if (const auto baseline = baseline_of(results, who)) sets_by_baseline[*baseline].insert(who.params);
  }
  std::vector<std::string> notes;
  notes.reserve(sets_by_baseline.size());
  for (const auto& [baseline, names] : sets_by_baseline) {
    notes.push_back(fmt::format("Speed-ups are over {}, for {}.", describe(results.rows[baseline].contestant),
                                fmt::join(names, " and ")));
  }
  return notes;
}

std::vector<std::string> prediction_notes(const bench::Results& results,
                                          const std::vector<std::size_t>& rows) {
  if (std::ranges::none_of(rows, [&](std::size_t row) { return results.rows[row].predicted(); })) return {};
  if (results.costs == bench::CostSource::builtin) return {"Simulated figures use the built-in costs."};
  const bool crowding = results.costs == bench::CostSource::with_crowding && results.environment.cores > 1;
  return {fmt::format(
      "Simulated figures use {} in this same run{}.",
      crowding ? "costs, and contention between cores, that were fitted" : "costs that were calibrated",
      results.simulated_crossing_ns > 0
          ? fmt::format(", with a crossing of {:g} ns", results.simulated_crossing_ns)
          : "")};
}

std::vector<std::string> peer_notes(const bench::Results& results) {
  std::vector<std::string> notes;
  for (const bench::Row& row : results.rows) {
    const bench::Contestant& who = row.contestant;
    if (who.is_unchecked())
      notes.push_back(describe(who) +
                      " has its own format and bases: its two sides are checked only against each other.");
    if (who.own_bob_layout)
      notes.push_back(describe(who) +
                      " lays Bob's secret out its own way: his key is validated, not compared.");
    if (who.projective) {
      notes.push_back(describe(who) +
                      " is timed from decoded inputs to projective outputs. Our time includes decoding, the "
                      "checks of the inputs, the final inversion and encoding.");
    }
    if (who.is_peer() && who.job == bench::Job::kem) {
      notes.push_back(describe(who) +
                      (who.validates
                           ? " validates the key in a ciphertext, so our decapsulation validates it too."
                           : " does not validate the key in a ciphertext, and nor do our rows."));
    }
  }
  return notes;
}

std::vector<std::string> setup_notes(const bench::Results& results, const std::vector<std::size_t>& rows) {
  std::set<double> setups;
  for (const std::size_t row : rows) setups.insert(static_cast<double>(results.rows[row].setup_ns) / 1e6);
  setups.erase(0);
  if (setups.empty()) return {};
  return {fmt::format("Set-up is not included: {:.1f} to {:.1f} ms for a row.", *setups.begin(),
                      *setups.rbegin())};
}

}  // namespace esidh::render
