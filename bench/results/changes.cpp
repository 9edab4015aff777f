#include "bench/results/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "bench/results/control.hpp"
#include "bench/results/summary.hpp"
#include "bench/results/warnings.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

std::vector<std::size_t> measured_rows(const Results& results) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    if (results.rows[i].measured()) rows.push_back(i);
  }
  return rows;
}

/// Built-in sets of other designs have the very numbers of p751, but do other work.
bool is_told_by_its_numbers(const Contestant& who) {
  if (!who.numbers.are_known()) return false;
  const std::optional<Parameters> builtin = builtin_set(who.params, who.numbers);
  if (!builtin) return true;
  const protocol::Setting setting = protocol::setting_of(*builtin);
  return setting.design == core::Design::sike && setting.ecdh_bits == 0;
}

/// What two rows may differ in, and still match.
struct Leeway {
  bool name = false;
  bool backend = false;
};

/// A file of the first release has no numbers, and matches by the set's name alone.
bool matches(const Contestant& a, const Contestant& b, Leeway leeway) {
  Contestant changed = a;
  if (leeway.backend) changed.backend = b.backend;
  if (leeway.name) changed.params = b.params;
  if (!a.numbers.are_known() || !b.numbers.are_known()) changed.numbers = b.numbers;
  return changed == b && (a.params == b.params || (is_told_by_its_numbers(a) && is_told_by_its_numbers(b)));
}

/// Equal rows match first. What is left may differ in the set's name, and in the back end, as the default one
/// does between machines.
void match_rows(const Results& before, const Results& after, Changes& changes) {
  changes.only_old = measured_rows(before);
  changes.only_new = measured_rows(after);
  for (const Leeway leeway : {Leeway{}, {.name = true}, {.backend = true}, {.name = true, .backend = true}}) {
    for (const std::size_t new_row : std::exchange(changes.only_new, {})) {
      const auto old_row = std::ranges::find_if(changes.only_old, [&](std::size_t i) {
        return matches(before.rows[i].contestant, after.rows[new_row].contestant, leeway);
      });
      if (old_row == changes.only_old.end()) {
        changes.only_new.push_back(new_row);
      } else {
        changes.matched.push_back({*old_row, new_row});
        changes.only_old.erase(old_row);
      }
    }
  }
  std::ranges::sort(changes.matched, {}, &MatchedRow::new_row);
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

/// How many times slower the machine itself was in the new run; 1 if a run cannot tell.
double machine_drift(const Results& before, const Results& after) {
  if (before.yardstick_ns.empty() || after.yardstick_ns.empty()) return 1;
  return median(after.yardstick_ns) / median(before.yardstick_ns);
}

/// The same for a team's slowest core, relative to one core alone.
double team_drift(const Row& before, const Row& after) {
  if (!before.has_control() || !after.has_control()) return 1;
  const auto lag = [](const Control& control) {
    return median(ratios(slowest_core_ns(control), control.alone_ns));
  };
  return lag(after.control) / lag(before.control);
}

/// The yardstick's median time as a team's slowest core would have taken it, round by round. Where cores
/// change between two speeds, that is not the product of the two medians above.
std::optional<double> slowest_yardstick(const Results& results, const Row& row) {
  if (!row.has_control() || results.yardstick_ns.size() != row.control.alone_ns.size()) return std::nullopt;
  return median(ratios(results.yardstick_ns, ratios(row.control.alone_ns, slowest_core_ns(row.control))));
}

/// Widens the interval to hold another reading of the same ratio.
void allow_for(Estimate& ratio, double other_reading) {
  if (!ratio.interval) return;
  ratio.interval = {std::min(ratio.interval->low, other_reading),
                    std::max(ratio.interval->high, other_reading)};
}

void estimate_changes(const Results& before, const Results& after, Changes& changes) {
  for (MatchedRow& match : changes.matched) {
    const Row& old_row = before.rows[match.old_row];
    const Row& new_row = after.rows[match.new_row];
    const auto peer = peer_for(new_row.contestant, changes, after);
    if (peer) match.peer_row = changes.matched[*peer].new_row;
    const auto slowest_then = slowest_yardstick(before, old_row);
    const auto slowest_now = slowest_yardstick(after, new_row);
    for (std::size_t part = 0; part <= new_row.samples_ns.size(); ++part) {
      const Samples then = old_row.samples_of(part);
      const Samples now = new_row.samples_of(part);
      Change& change = match.changes.emplace_back(
          Change{median(then), median(now),
                 product(median_of(now, after.seconds), inverse(median_of(then, before.seconds)))});
      // No round of one run is the neighbour of a round of the other, so the machine's state is not paired
      // away.
      allow_for(change.ratio, tenth_percentile(now) / tenth_percentile(then));
      // Our routines may feel a neighbour more than the yardstick does, though not twice as much.
      allow_for(change.ratio, change.ratio.value / std::pow(machine_drift(before, after), 2) /
                                  team_drift(old_row, new_row));
      if (slowest_then && slowest_now)
        allow_for(change.ratio, change.ratio.value * *slowest_then / *slowest_now);
      if (!peer) continue;
      const MatchedRow& peers = changes.matched[*peer];
      Estimate paired = product(ratio_of_rows(after, new_row, after.rows[peers.new_row], part),
                                ratio_of_rows(before, before.rows[peers.old_row], old_row, part));
      allow_for(paired, paired.value / team_drift(old_row, new_row));
      change.vs_peer = paired;
    }
  }
}

/// Says where two sets might be taken for each other. A line may come more than once.
std::vector<std::string> doubts_about_sets(const Results& before, const Results& after,
                                           const Changes& changes) {
  using support::in_quotes;
  std::vector<std::string> lines;
  for (const MatchedRow& match : changes.matched) {
    const Contestant& a = before.rows[match.old_row].contestant;
    const Contestant& b = after.rows[match.new_row].contestant;
    if (a.params != b.params) {
      lines.push_back(fmt::format("{} is compared with {}, as both have the {}", in_quotes(a.params),
                                  in_quotes(b.params), a.numbers.text()));
    } else if (a.job != Job::operation && !(a.numbers.are_known() && b.numbers.are_known()) &&
               !builtin_set(a.params, std::max(a.numbers, b.numbers))) {
      lines.push_back(
          fmt::format("a run does not say the prime and the degrees of {}, so only the name matches; measure "
                      "it again if the set may differ",
                      in_quotes(a.params)));
    }
  }
  for (const std::size_t old_row : changes.only_old) {
    for (const std::size_t new_row : changes.only_new) {
      const Contestant& a = before.rows[old_row].contestant;
      const Contestant& b = after.rows[new_row].contestant;
      if (a.numbers == b.numbers || !a.numbers.are_known() || !b.numbers.are_known()) continue;
      if (a.params != b.params && a.numbers.prime != b.numbers.prime) continue;
      lines.push_back(
          fmt::format("rows with different primes or degrees are not compared: {} has the {}, then {} has "
                      "the {}; `esidh bench --versus-first` compares two sets",
                      in_quotes(a.params), a.numbers.text(), in_quotes(b.params), b.numbers.text()));
    }
  }
  return lines;
}

void add_warnings(const Results& before, const Results& after, Changes& changes) {
  const auto add = [&](const std::string& warning) {
    if (std::ranges::count(changes.warnings, warning) == 0) changes.warnings.push_back(warning);
  };
  const auto check = [&](std::string_view what, const std::string& then, const std::string& now) {
    if (then == now) return;
    add(fmt::format("{}: {}, then {}; a change may come from that and not the code", what,
                    support::in_quotes(then), support::in_quotes(now)));
  };
  const Environment& then = before.environment;
  const Environment& now = after.environment;
  check("the machines differ in CPU", then.cpu, now.cpu);
  check("the machines differ in CPU features", then.cpu_features, now.cpu_features);
  check("the machines differ in cores", std::to_string(then.cores), std::to_string(now.cores));
  check("the runs differ in back end", then.backend, now.backend);
  check("the builds differ in compiler", then.compiler, now.compiler);
  check("the builds differ in flags", then.flags, now.flags);
  check("the runs differ in --slow-thread", fmt::format("{:g}", before.slow_thread),
        fmt::format("{:g}", after.slow_thread));
  for (const MatchedRow& match : changes.matched) {
    const Row& old_row = before.rows[match.old_row];
    const Row& new_row = after.rows[match.new_row];
    check("the runs differ in back end", old_row.contestant.backend, new_row.contestant.backend);
    check(fmt::format("rows on {} differ in threads used", cores_text(new_row.contestant.cores)),
          std::to_string(old_row.threads), std::to_string(new_row.threads));
  }
  for (const std::string& line : doubts_about_sets(before, after, changes)) add(line);
  if (const double drift = machine_drift(before, after); std::max(drift, 1 / drift) > change_threshold) {
    add(
        fmt::format("the machine itself took {:.2f} times as long in the new run, which the intervals allow "
                    "for; measure both again with a --peer, or on an idle machine",
                    drift));
  }
  if (changes.matched.empty())
    add("the runs have no measured row in common; measure both with the same options");
}

/// The intervals allow for a machine that changes its speed and for unequal cores, since the yardstick and
/// the controls show those. They are too short to feel other work, which comes in time slices.
void add_doubts(const Results& before, const Results& after, Changes& changes) {
  const auto doubt = [&](std::string warning) {
    changes.is_in_doubt = true;
    changes.warnings.push_back(std::move(warning));
  };
  if (changes.matched.empty()) return;
  if (std::min(before.rounds(), after.rounds()) < enough_rounds)
    doubt(fmt::format("a verdict needs {} rounds in each run; measure for longer", enough_rounds));
  for (const auto& [name, run] : {std::pair{"old", &before}, std::pair{"new", &after}}) {
    if (run->intruders.empty()) continue;
    doubt(fmt::format(
        "other work took {}% of CPU {} in the {} run, so there is no verdict; measure it again on "
        "an idle machine",
        run->intruders[0].percent, run->intruders[0].cpu, name));
  }
}

}  // namespace

Trend Changes::trend_of(const Estimate& ratio) const {
  if (is_in_doubt || !ratio.interval) return Trend::unknown;
  const auto [low, high] = *ratio.interval;
  if (low > change_threshold) return Trend::slower;
  if (high < 1 / change_threshold) return Trend::faster;
  return low >= 1 / change_threshold && high <= change_threshold ? Trend::same : Trend::unknown;
}

Changes changes_between(const Results& before, const Results& after) {
  Changes changes;
  match_rows(before, after, changes);
  estimate_changes(before, after, changes);
  add_warnings(before, after, changes);
  add_doubts(before, after, changes);
  return changes;
}

}  // namespace esidh::bench
