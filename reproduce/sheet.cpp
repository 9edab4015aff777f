#include "reproduce/sheet.hpp"

#include <algorithm>

#include "bench/results/warnings.hpp"
#include "render/runs/cells.hpp"

namespace esidh::reproduce {
namespace {

/// At least three significant digits, for the ratios that tables have.
int decimals_for(double ratio) { return ratio < 10 ? 3 : ratio < 100 ? 1 : 0; }

Evidence inverted(Evidence evidence) {
  if (evidence.measured) evidence.measured = inverse(*evidence.measured);
  for (std::optional<double>* ratio : {&evidence.counted, &evidence.planned, &evidence.simulated}) {
    if (*ratio) *ratio = 1 / **ratio;
  }
  return evidence;
}

}  // namespace

void Sheet::head_claims(std::vector<std::string> label_headings, const std::vector<std::string>& others) {
  labels = label_headings.size();
  headings = std::move(label_headings);
  headings.insert(headings.end(), others.begin(), others.end());
  headings.insert(headings.end(), {"paper", "ours", "count", "plan", "verdict"});
}

void Sheet::add_unjudged(double published, const Evidence& evidence, const std::string& remark) {
  const int decimals = decimals_for(published);
  const auto& [measured, seconds, shortfall, counted, planned, warnings, simulated] = evidence;
  rows.back().insert(
      rows.back().end(),
      {published_cell(published, decimals),
       measured ? render::measured_cell(*measured, decimals) : render::Cell(),
       counted ? counted_cell(*counted, decimals) : render::Cell(),
       planned ? render::Cell(*planned, decimals, render::Source::simulated) : render::Cell(), remark});
}

void Sheet::add_claim(const std::string& label, double published, const Evidence& evidence, Sense sense,
                      Assertion assertion) {
  const Judgement judgement = judge(published, evidence, assertion);
  ++tally.at(static_cast<std::size_t>(judgement.verdict));
  std::string word = to_string(judgement.verdict);
  if (judgement.verdict == Verdict::inconclusive)
    word += " (" +
            (evidence.warnings.empty() ? bench::duration_text(judgement.seconds_to_settle) : "warning") + ")";
  add_unjudged(published, evidence, word);
  note_warnings(evidence);

  const std::vector<render::Cell>& cells = rows.back();
  pairings.push_back({label, published, cells[cells.size() - (evidence.measured ? 4 : 2)]});
  claims.push_back(sense == Sense::speedup ? Claim{label, published, evidence, judgement}
                                           : Claim{label, 1 / published, inverted(evidence), judgement});
}

void Sheet::note_warnings(const Evidence& evidence) {
  for (const std::string& warning : evidence.warnings) {
    if (std::ranges::count(run_warnings, warning) == 0) run_warnings.push_back(warning);
  }
}

render::Cell Sheet::verdict_on_fact(bool agrees) {
  const Verdict verdict = agrees ? Verdict::reproduced : Verdict::not_observed;
  ++tally.at(static_cast<std::size_t>(verdict));
  return to_string(verdict);
}

}  // namespace esidh::reproduce
