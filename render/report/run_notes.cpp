#include "render/report/run_notes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "bench/results/control.hpp"
#include "render/runs/cells.hpp"
#include "support/text.hpp"

namespace esidh::render {

Facts facts_of(const bench::Results& results) {
  const bench::Environment& environment = results.environment;
  Facts facts{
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
    return fmt::format(
        "one isogeny of {}{}, carrying {}", degree_text(chain.numbers.alice_degree, chain.shape),
        results.has_batches() ? " within a batch" : "", support::counted(chain.points, "point"));
  }
  return std::string(description_of(results.job()).noun) + (results.has_batches() ? " within a batch" : "");
}

std::string crossings_text(const bench::Results& results,
                           const std::function<bool(const bench::Row&)>& is_chosen) {
  std::set<long> crossings;
  for (const bench::Row& row : results.rows) {
    if (!row.has_control() || !is_chosen(row)) continue;
    if (const bench::Rounds clean = clean_rounds(results, row.control);
        clean.size() >= bench::min_rounds_for_interval)
      crossings.insert(std::lround(crossing_in(row.control, clean)));
  }
  if (crossings.size() > 1) return fmt::format("{} to {} ns", *crossings.begin(), *crossings.rbegin());
  return crossings.empty() ? "" : fmt::format("{} ns", *crossings.begin());
}

std::string prediction_note(const bench::Results& results) {
  if (results.costs == bench::CostSource::builtin) return "Simulated figures use the built-in costs.";
  const bool crowding = results.costs == bench::CostSource::with_crowding && results.environment.cores > 1;
  const double crossing = results.simulated_crossing_ns;
  return fmt::format(
      "Simulated figures use {} in this same run{}.",
      crowding ? "costs, and contention between cores, that were fitted" : "costs that were calibrated",
      crossing > 0 ? fmt::format(", with a crossing of {:g} ns", crossing) : "");
}

std::vector<const char*> peer_notes(const bench::Contestant& who) {
  std::vector<const char*> notes;
  if (who.is_unchecked())
    notes.push_back("has its own format and bases: its two sides are checked only against each other.");
  if (who.own_bases) notes.push_back("has its own bases: its keys are validated, not compared.");
  if (who.own_bob_layout)
    notes.push_back("lays Bob's secret out its own way: his key is validated, not compared.");
  if (who.projective)
    notes.push_back(
        "is timed from decoded inputs to projective outputs. Our time includes decoding, the "
        "checks of the inputs, the final inversion and encoding.");
  if (who.is_peer() && who.job == bench::Job::kem)
    notes.push_back(who.validates
                        ? "validates the key in a ciphertext, so our decapsulation validates it too."
                        : "does not validate the key in a ciphertext, and nor do our rows.");
  return notes;
}

}  // namespace esidh::render
