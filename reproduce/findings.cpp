#include "reproduce/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "support/text.hpp"

namespace esidh::reproduce {
namespace {

/// A group of claims counts as its leader, and what several tables have counts once.
struct Tallies {
  explicit Tallies(std::span<const Sheet> sheets) {
    std::set<std::string> seen;
    const auto add = [](Tally& tally, Verdict verdict) { ++tally.at(static_cast<std::size_t>(verdict)); };
    for (const Sheet& sheet : sheets) {
      for (const Claim& claim : sheet.claims) {
        if (!claim.leads() || !seen.insert(claim.label).second) continue;
        add(ours, claim.judged(claim.ours).verdict);
        if (claim.authors) add(authors, claim.judged(*claim.authors).verdict);
      }
      for (const auto& [name, agrees] : sheet.constants) {
        if (seen.insert(name).second) add(constants, agrees ? Verdict::reproduced : Verdict::not_observed);
      }
    }
  }

  Tally ours{};
  Tally authors{};
  Tally constants{};
};

int sum_of(const Tally& tally) { return std::reduce(tally.begin(), tally.end()); }

/// Such as "a, b and c".
std::string listed(std::span<const std::string> items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

/// Such as "3 are reproduced and 1 needs more cores".
std::string tally_text(const Tally& tally) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < tally.size(); ++i) {
    const bool is_one = tally.at(i) == 1;
    if (tally.at(i) == 0) continue;
    parts.push_back(static_cast<Verdict>(i) == Verdict::needs_more_cores
                        ? fmt::format("{} need{} more cores", tally.at(i), is_one ? "s" : "")
                        : fmt::format("{} {} {}", tally.at(i), is_one ? "is" : "are", verdict_names.at(i)));
  }
  return listed(parts);
}

std::string tally_sentence(std::span<const Sheet> sheets) {
  const Tallies tallies(sheets);
  std::vector<std::string> clauses;
  if (const int all = sum_of(tallies.ours); all > 0) {
    clauses.push_back(fmt::format("of {} about speed, with our code {}",
                                  support::counted(all, "independent claim"), tally_text(tallies.ours)));
  }
  if (const int all = sum_of(tallies.authors); all > 0)
    clauses.push_back(
        fmt::format("the eSIDH authors' code covers {}, of which {}", all, tally_text(tallies.authors)));
  if (const int all = sum_of(tallies.constants); all > 0) {
    clauses.push_back(fmt::format("of {}, {}",
                                  support::counted(all, "count or constant", "counts and constants"),
                                  tally_text(tallies.constants)));
  }
  return clauses.empty() ? "" : 'O' + fmt::format("{}.", fmt::join(clauses, "; ")).substr(1);
}

/// It takes the largest of the stated claims that were measured, and prefers a calm run and the authors'
/// code.
std::string headline_among(const std::vector<Claim>& claims) {
  const auto weight = [](const Claim& claim) {
    return std::tuple(!claim.statement.empty() && claim.ours.measured, !claim.ours.doubts.is_disturbed(),
                      claim.authors && claim.authors->measured, claim.published);
  };
  const auto claim = std::ranges::max_element(claims, {}, weight);
  if (claim == claims.end()) return "";
  const auto [is_stated, is_calm, has_authors, published] = weight(*claim);
  if (!is_stated) return "";
  const auto outcome = [&](const Evidence& evidence) {
    return fmt::format("{:.2f} ({})", evidence.measured.value().value,
                       to_string(claim->judged(evidence).verdict));
  };
  const std::string here = !is_calm      ? "the run was too disturbed to tell"
                           : has_authors ? fmt::format("its authors' code measures {} and ours {}",
                                                       outcome(claim->authors.value()), outcome(claim->ours))
                                         : "our code measures " + outcome(claim->ours);
  return fmt::format("By the eSIDH paper, {}; here {}.", claim->statement, here);
}

std::string main_finding(std::span<const Sheet> sheets) {
  std::vector<Claim> claims;
  std::vector<std::string> differing;
  std::vector<std::string> ids;
  for (const Sheet& sheet : sheets) {
    claims.insert(claims.end(), sheet.claims.begin(), sheet.claims.end());
    const auto is_unobserved = [](const Claim& claim) {
      return claim.judged(claim.ours).verdict == Verdict::not_observed;
    };
    if (std::ranges::any_of(sheet.claims, is_unobserved) ||
        !std::ranges::all_of(sheet.constants, [](const auto& constant) { return constant.second; }))
      differing.push_back(sheet.id);
    ids.push_back(sheet.id);
  }
  if (std::string headline = headline_among(claims); !headline.empty()) return headline;
  if (!differing.empty())
    return fmt::format("Our figures depart from the published ones in {}.", listed(differing));
  if (!tally_sentence(sheets).empty()) return "No figure was shown to depart from the published one.";
  for (const Sheet& sheet : sheets) {
    if (!sheet.opening.empty()) return sheet.opening;
  }
  return ids.empty() ? "There are no figures." : fmt::format("The figures are in {}.", listed(ids));
}

std::string about_runs(std::span<const Fault> runs) {
  if (runs.empty()) return "Nothing was timed, so a busy machine could change no figure";
  std::vector<std::string> causes;
  for (const auto& [fault, words] : {std::pair{Fault::busy_machine, "the machine was busy"},
                                     {Fault::unequal_cores, "the cores were unequal"},
                                     {Fault::short_run, "the time was too short"}}) {
    if (const auto count = std::ranges::count(runs, fault); count > 0)
      causes.push_back(count == std::ssize(runs) ? words : fmt::format("{} in {}", words, count));
  }
  const auto doubted = std::ssize(runs) - std::ranges::count(runs, Fault::none);
  if (doubted == 0)
    return runs.size() == 1 ? "The run has no warning"
                            : fmt::format("None of the {} runs has a warning", runs.size());
  return fmt::format(
      "No verdict comes from {}, since {}",
      runs.size() == 1
          ? "the run"
          : fmt::format("{} of the {} runs", doubted == std::ssize(runs) ? "any" : std::to_string(doubted),
                        runs.size()),
      listed(causes));
}

}  // namespace

Tally independent_claims(std::span<const Sheet> sheets) { return Tallies(sheets).ours; }

void adopt_implied_claims(std::span<Sheet> sheets) {
  for (Sheet& sheet : sheets) {
    for (const Claim& claim : sheet.implied) {
      const auto has_it = [&](const Sheet& other) {
        return std::ranges::count(other.claims, claim.label, &Claim::label) > 0;
      };
      if (std::ranges::none_of(sheets, has_it)) sheet.claims.push_back(claim);
    }
  }
}

std::string opening_of(const Sheet& sheet) {
  return sheet.implied.empty() ? tally_sentence({&sheet, 1}) : headline_among(sheet.implied);
}

std::array<std::string, 3> findings_of(std::span<const Sheet> sheets, std::span<const Fault> runs,
                                       std::size_t asked) {
  const std::string tally = tally_sentence(sheets);
  return {tally.empty() ? "No published claim was judged." : tally, main_finding(sheets),
          about_runs(runs) + (sheets.size() == asked
                                  ? "."
                                  : fmt::format("; an interruption left {} of {} undone.",
                                                asked - sheets.size(), support::counted(asked, "table")))};
}

render::Table verdict_table(std::span<const Sheet> sheets) {
  render::Table table{.id = "verdicts", .title = "What was found", .headings = {"Table"}};
  table.headings.insert(table.headings.end(), verdict_names.begin(), verdict_names.end());
  const auto add_row = [&](const std::string& name, const Tally& tally, const Tally& more = {}) {
    std::vector<render::Cell>& cells = table.rows.emplace_back(1, name);
    for (std::size_t i = 0; i < tally.size(); ++i)
      cells.emplace_back(tally.at(i) + more.at(i), 0, render::Source::none);
  };
  for (const Sheet& sheet : sheets) {
    const Tallies own({&sheet, 1});
    if (sum_of(own.ours) + sum_of(own.constants) > 0) add_row(sheet.id, own.ours, own.constants);
  }
  const Tallies all(sheets);
  if (table.rows.size() != 1) add_row("all", all.ours, all.constants);
  if (sum_of(all.authors) > 0) add_row("the authors' code", all.authors);
  table.notes = {"Claims that follow from one another count as one, and so does what several tables repeat."};
  table.remarks = {
      "A claim's band reaches 5% either way, but keeps at least half of a claimed gain or loss. Reproduced: "
      "the "
      "whole interval is in the band. Not observed: none of it is, in that code and on this machine. "
      "Otherwise, "
      "or if its run has a warning, a claim is inconclusive. A count or a constant is the published one or "
      "not."};
  return table;
}

Sheet workings_table(std::span<const Sheet> sheets) {
  Sheet table{{"workings", "Every claim, with its group and the evidence that is free of noise"}};
  table.head_claims({"Table", "Claim"}, {"Grouped with", "count", "plan"});
  table.notes = {
      "Count is the ratio of limb products on the longest path, and plan that of the plans with the built-in "
      "costs."};
  for (const Sheet& sheet : sheets) {
    for (const Claim& claim : sheet.claims) {
      const auto cell = [&](std::optional<double> ratio, render::Source source) {
        return ratio ? render::Cell(*ratio, claim.decimals(), source) : render::Cell();
      };
      table.rows.push_back({sheet.id, claim.label, claim.leads() ? "" : claim.group,
                            cell(claim.ours.counted, render::Source::counted),
                            cell(claim.ours.planned, render::Source::simulated)});
      table.add_claim(claim);
      for (const std::string& warning : claim.ours.doubts.warnings) {
        if (std::ranges::count(table.warnings, warning) == 0) table.warnings.push_back(warning);
      }
    }
  }
  table.pairings.clear();
  table.finish();
  return table;
}

}  // namespace esidh::reproduce
