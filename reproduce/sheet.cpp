#include "reproduce/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "bench/results/warnings.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {

void Sheet::head_claims(std::vector<std::string> label_headings, const std::vector<std::string>& others) {
  labels = label_headings.size();
  headings = std::move(label_headings);
  headings.insert(headings.end(), others.begin(), others.end());
  headings.insert(headings.end(), {"paper", "authors", "ours", "verdict, authors", "verdict"});
}

void Sheet::add_figures(render::Cell published, render::Cell ours, render::Cell verdict) {
  rows.back().insert(rows.back().end(), {std::move(published), {}, std::move(ours), {}, std::move(verdict)});
}

void Sheet::add_claim(Claim claim) {
  const render::Cell ours = cell_of(claim.ours, claim.decimals());
  add_figures(published_cell(claim.published, claim.decimals()), ours,
              to_string(claim.judged(claim.ours).verdict));
  if (claim.authors) {
    rows.back().end()[-4] = cell_of(*claim.authors, claim.decimals());
    rows.back().end()[-2] = to_string(claim.judged(*claim.authors).verdict);
    headings.back() = "verdict, ours";
  }
  pairings.push_back({claim.label, claim.published, ours});
  claims.push_back(std::move(claim));
}

render::Cell Sheet::verdict_on_constant(const std::string& name, bool agrees) {
  constants.emplace_back(name, agrees);
  return to_string(agrees ? Verdict::reproduced : Verdict::not_observed);
}

void Sheet::finish() {
  for (auto column = std::ssize(headings); column-- > 0;) {
    const auto is_empty = [&](const auto& row) { return !row[column].value && row[column].text.empty(); };
    if (!std::ranges::all_of(rows,
                             [&](const auto& row) { return column >= std::ssize(row) || is_empty(row); }))
      continue;
    headings.erase(headings.begin() + column);
    for (std::vector<render::Cell>& row : rows) {
      if (column < std::ssize(row)) row.erase(row.begin() + column);
    }
  }
  if (claims.empty()) return;
  notes.emplace_back(
      "Reproduced: the interval lies within 5% of the claim, and keeps half of a claimed gain or loss.");
  std::vector<std::string> unsettled;
  for (const Claim& claim : claims) {
    const auto note = [&](const Evidence& evidence, std::string_view whose) {
      // A run with a warning says for itself what is wrong with it.
      if (const double seconds = claim.judged(evidence).seconds_to_settle;
          seconds > 0 && evidence.doubts.fault == Fault::none)
        unsettled.push_back(fmt::format("{}{}, {}", claim.label, whose, bench::duration_text(seconds)));
    };
    note(claim.ours, "");
    if (claim.authors) note(*claim.authors, " in the authors' code");
  }
  if (!unsettled.empty())
    remarks.push_back(
        fmt::format("Runs this long would probably settle what is inconclusive: {}. "
                    "--time-scale lengthens every run.",
                    fmt::join(unsettled, "; ")));
}

}  // namespace esidh::reproduce
