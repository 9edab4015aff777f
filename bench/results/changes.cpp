#include "bench/results/changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "esidh/detail/errors.hpp"

namespace esidh::bench {
namespace {

/// Those of a phase, or after the last phase the rounds' totals.
std::vector<std::int64_t> samples_of(const Row& row, std::size_t part) {
  if (part < phases.size()) return row.samples_ns[part];
  return row.totals_ns();
}

std::vector<std::size_t> measured_rows(const Results& results) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    if (results.rows[i].measured()) rows.push_back(i);
  }
  return rows;
}

bool same_but_for_backend(Contestant a, const Contestant& b) {
  a.backend = b.backend;
  return a == b;
}

/// Equal rows first. What is left may differ in the back end, as the default one does between machines.
void match_rows(const Results& before, const Results& after, Changes& changes) {
  changes.only_old = measured_rows(before);
  changes.only_new = measured_rows(after);
  for (const bool exact : {true, false}) {
    std::vector<std::size_t> unmatched;
    for (const std::size_t new_row : changes.only_new) {
      const Contestant& now = after.rows[new_row].contestant;
      const auto old_row = std::find_if(changes.only_old.begin(), changes.only_old.end(), [&](std::size_t i) {
        return exact ? before.rows[i].contestant == now
                     : same_but_for_backend(before.rows[i].contestant, now);
      });
      if (old_row == changes.only_old.end()) {
        unmatched.push_back(new_row);
      } else {
        changes.matched.push_back({*old_row, new_row});
        changes.only_old.erase(old_row);
      }
    }
    changes.only_new = std::move(unmatched);
  }
  std::sort(changes.matched.begin(), changes.matched.end(),
            [](const MatchedRow& a, const MatchedRow& b) { return a.new_row < b.new_row; });
}

/// Among the peers in both runs, the first that rivals this row, or else the first.
std::optional<std::size_t> peer_for(const Contestant& ours, const Changes& changes, const Results& after) {
  std::optional<std::size_t> first;
  for (std::size_t i = 0; !ours.is_peer() && i < changes.matched.size(); ++i) {
    const Contestant& other = after.rows[changes.matched[i].new_row].contestant;
    if (!other.is_peer()) continue;
    if (are_rivals(ours, other)) return i;
    if (!first) first = i;
  }
  return first;
}

void estimate_changes(const Results& before, const Results& after, Changes& changes) {
  // Two seeds, since no round of one run belongs with a round of the other.
  constexpr std::uint64_t old_seed = 1;
  constexpr std::uint64_t new_seed = 2;
  for (std::size_t part = 0; part <= phases.size(); ++part) {
    std::vector<Estimate> ratios;
    for (MatchedRow& row : changes.matched) {
      const Estimate then = estimate(samples_of(before.rows[row.old_row], part), old_seed);
      const Estimate now = estimate(samples_of(after.rows[row.new_row], part), new_seed);
      row.changes[part] = {then.value, now.value, with_interval(ratios.emplace_back(now / then)), {}};
    }
    for (std::size_t i = 0; i < ratios.size(); ++i) {
      MatchedRow& row = changes.matched[i];
      if (const auto peer = peer_for(after.rows[row.new_row].contestant, changes, after)) {
        row.peer_row = changes.matched[*peer].new_row;
        row.changes[part].vs_peer = with_interval(ratios[i] / ratios[*peer]);
      }
    }
  }
}

void add_warnings(const Results& before, const Results& after, Changes& changes) {
  const auto check = [&](std::string_view what, const std::string& then, const std::string& now) {
    const std::string warning = fmt::format("{}: {}, then {}; a change may come from that and not the code",
                                            what, detail::in_quotes(then), detail::in_quotes(now));
    auto& all = changes.warnings;
    if (then != now && std::find(all.begin(), all.end(), warning) == all.end()) all.push_back(warning);
  };
  const Environment& then = before.environment;
  const Environment& now = after.environment;
  check("the machines differ in CPU", then.cpu, now.cpu);
  check("the machines differ in CPU features", then.cpu_features, now.cpu_features);
  check("the machines differ in cores", std::to_string(then.cores), std::to_string(now.cores));
  check("the runs differ in back end", then.backend, now.backend);
  check("the builds differ in compiler", then.compiler, now.compiler);
  check("the builds differ in flags", then.flags, now.flags);
  for (const MatchedRow& match : changes.matched) {
    const Row& old_row = before.rows[match.old_row];
    const Row& new_row = after.rows[match.new_row];
    check("the runs differ in back end", old_row.contestant.backend, new_row.contestant.backend);
    check(fmt::format("rows on {} cores differ in threads used", new_row.contestant.cores),
          std::to_string(old_row.threads), std::to_string(new_row.threads));
  }
  if (changes.matched.empty()) {
    changes.warnings.emplace_back(
        "the runs have no measured row in common; measure both with the same options");
  } else if (std::min(before.rounds(), after.rounds()) < min_rounds_for_interval) {
    changes.warnings.push_back(
        fmt::format("a verdict needs {} rounds in each run; measure for longer", min_rounds_for_interval));
  }
}

}  // namespace

Verdict verdict_on(const Ratio& ratio) {
  if (!ratio.interval) return Verdict::unknown;
  if (ratio.interval->low > change_threshold) return Verdict::slower;
  return ratio.interval->high < 1 / change_threshold ? Verdict::faster : Verdict::same;
}

Changes changes_between(const Results& before, const Results& after) {
  Changes changes;
  match_rows(before, after, changes);
  estimate_changes(before, after, changes);
  add_warnings(before, after, changes);
  return changes;
}

}  // namespace esidh::bench
