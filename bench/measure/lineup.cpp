#include "bench/measure/lineup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "parallel/loop.hpp"
#include "parallel/topology.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::bench {
namespace {

/// The share of a budget after which no more default core counts are opened.
constexpr double setup_share = 0.4;

/// No row validates keys, as no peer does.
Options timed_options(const Subject& subject, int cores) {
  Options options = subject.choice.options;
  options.cores = cores;
  options.validate = false;
  options.fallback = options.fallback.value_or(false);
  return options;
}

Entry open_entry(const Subject& subject, int cores, bool measurable, Predictor& predictor) {
  Options options = timed_options(subject, cores);
  Entry entry{{subject.contestant}};
  Contestant& who = entry.row.contestant;
  who.cores = cores;
  who.batch *= cores;
  who.model = to_string(options.model);
  who.compressed = options.compress;
  who.departures = departures_of(subject.choice.overrides);
  if (options.fallback == true) who.departures.with = "fallback";
  if (who.job != Job::operation) who.schedule = to_string(options.schedule);
  entry.row.automatic = who.extended && options.variant == Variant::automatic && who.job != Job::operation;
  if (measurable) {
    const auto before = Clock::now();
    entry.runner = subject.open(options, subject.choice.overrides.wrapped());
    entry.row.setup_ns = std::chrono::nanoseconds(Clock::now() - before).count();
  }
  if (const Context* context = measurable ? entry.runner->context() : nullptr) {
    options.variant = who.batch > 0 ? context->batch_variant() : context->options().variant;
    options.backend = context->options().backend;
    if (who.job != Job::operation) who.variant = subject.choice.overrides.name_of(options.variant);
  }
  who.backend = to_string(options.backend);
  if (subject.simulated) predictor.expect(who, *subject.simulated, options, subject.choice.overrides);
  return entry;
}

/// Each is opened on a core of its own, as far as there are any: a large machine needs many.
void open_twins(Series& series, const Subject& subject, int count, int available_cores) {
  for (const Entry& entry : series.entries)
    count = std::max(count, entry.runner ? entry.row.contestant.cores : 1);
  series.twins.resize(count);
  const Options options = timed_options(subject, 1);
  parallel::Team team(std::min(count, available_cores), false);
  parallel::for_each_index(team, series.twins.size(), [&](std::size_t twin, int /*thread*/) {
    series.twins[twin] = subject.open(options, subject.choice.overrides.wrapped());
  });
}

/// One-core rows are the baselines of all others, so they get more copies where the run is worth their
/// set-up.
int twins_for(const Request& request) {
  const bool is_long = request.rounds >= 20 && (!request.budget || *request.budget >= Seconds(5));
  return is_long ? 6 : std::max(copies_for(request) - 1, 1);
}

void open_copies(Entry& entry, const Subject& subject, int count) {
  const int cores = entry.row.contestant.cores;
  if (!entry.runner || cores == 1) return;
  while (std::ssize(entry.copies) < count - 1)
    entry.copies.push_back(subject.open(timed_options(subject, cores), subject.choice.overrides.wrapped()));
}

/// Those that were asked for, or the defaults, without the ones that can be neither measured nor simulated.
std::vector<int> core_counts(const std::vector<Subject>& subjects, const Request& request, int available,
                             const Observer& observer) {
  const int by_default = request.cores.empty() ? parallel::default_cores(available) : available;
  std::vector<int> counts = request.cores.empty() ? default_core_counts(by_default) : request.cores;
  if (by_default < available) {
    observer.notice(
        fmt::format("OMP_NUM_THREADS keeps the run to {} of the {} cores; unset it, or give --cores",
                    by_default, available));
  }
  for (const Subject& subject : subjects) {
    const int least = subject.choice.overrides.least_cores();
    if (request.cores.empty() && std::ranges::count(counts, least) == 0) counts.push_back(least);
    subject.choice.overrides.require_cores(std::ranges::max(counts));
  }
  const bool simulated =
      std::ranges::all_of(subjects, [](const Subject& each) { return each.simulated.has_value(); });
  if (simulated || std::ranges::max(counts) <= available) return counts;
  if (request.job == Job::exchange) {
    // Pairings, logarithms and batches are outside the plans.
    support::fail_input("compressed keys and batches cannot be simulated on {} cores; ask for at most {}",
                        std::ranges::max(counts), available);
  }
  observer.notice(fmt::format("rows with more than the {} are left out: {} can only be measured",
                              support::counted(available, "available core"),
                              description_of(request.job).noun));
  std::erase_if(counts, [&](int cores) { return cores > available; });
  return counts;
}

/// Lists a one-core row that was not asked for only if it is a baseline, and no contestant twice.
void choose_listed(std::span<Series> all, bool one_core_was_asked, bool baseline_is_first_set) {
  const bool has_sidh =
      std::ranges::any_of(all, [](const Series& series) { return !series.first().extended; });
  std::vector<Contestant> listed;
  for (Series& series : all) {
    const Contestant& first = series.first();
    const bool is_named_baseline = baseline_is_first_set && &series == all.data();
    const bool is_over_sidh = has_sidh && first.extended && first.job == Job::exchange && !is_named_baseline;
    const bool has_another_baseline =
        is_over_sidh || std::ranges::count(listed, first.params, &Contestant::params) > 0;
    for (Entry& entry : series.entries) {
      // `auto` may have turned out to be another item of its list.
      const Contestant& who = entry.row.contestant;
      entry.listed = std::ranges::count(listed, who) == 0 &&
                     (who.cores > 1 || one_core_was_asked || !has_another_baseline);
      if (entry.listed) listed.push_back(who);
    }
  }
}

}  // namespace

std::vector<int> default_core_counts(int available) {
  const int all = std::min(available, Options::max_cores);
  std::vector<int> counts = {1};
  for (const int cores : {all, 2, 4, 3, 8, 16, 32}) {
    if (cores <= all && std::ranges::count(counts, cores) == 0) counts.push_back(cores);
  }
  return counts;
}

void add_series(Lineup& lineup, std::vector<Subject> subjects, const Request& request, int available_cores,
                const Observer& observer) {
  for (std::size_t i = 0, asked = subjects.size(); request.fallback && i < asked; ++i)
    subjects.emplace_back(subjects[i]).choice.options.fallback = true;
  const auto start = Clock::now();
  std::vector<int> counts = core_counts(subjects, request, available_cores, observer);
  const bool one_core_was_asked = std::erase(counts, 1) > 0 || request.job != Job::exchange;
  counts.insert(counts.begin(), 1);

  std::vector<Series> all(subjects.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    // The first two defaults are one core and all of them, which no table does without.
    const bool optional = request.cores.empty() && i >= 2;
    if (optional && request.budget && Clock::now() - start > setup_share * *request.budget) {
      observer.notice(fmt::format("no time to set up {} cores; give --cores or more --seconds",
                                  fmt::join(std::span(counts).subspan(i), ", ")));
      break;
    }
    observer.progress("setting up", static_cast<double>(i) / static_cast<double>(counts.size()));
    for (std::size_t subject = 0; subject < subjects.size(); ++subject) {
      if (observer.interrupted()) return;
      // A list of tasks has a row for one core, as its baseline, and none for other teams that are too small.
      if (counts[i] > 1 && counts[i] < subjects[subject].choice.overrides.least_cores()) continue;
      all[subject].entries.push_back(
          open_entry(subjects[subject], counts[i], counts[i] <= available_cores, lineup.predictor));
    }
  }
  for (Series& series : all)
    std::ranges::sort(series.entries, {}, [](const Entry& entry) { return entry.row.contestant.cores; });
  choose_listed(all, one_core_was_asked, request.baseline_is_first_set);
  for (std::size_t subject = 0; subject < subjects.size() && !observer.interrupted(); ++subject) {
    Series& series = all[subject];
    // Teams that are not listed need no time, and nor does a first entry that has none left to serve.
    std::erase_if(series.entries,
                  [](const Entry& entry) { return !entry.listed && entry.row.contestant.cores > 1; });
    if (!series.entries[0].listed && (series.entries.size() == 1 || !series.entries[1].runner)) {
      series.entries[0].runner.reset();
    } else {
      open_twins(series, subjects[subject], twins_for(request), available_cores);
    }
    for (Entry& entry : series.entries) {
      if (!observer.interrupted()) open_copies(entry, subjects[subject], copies_for(request));
    }
    lineup.series.push_back(std::move(series));
  }
}

}  // namespace esidh::bench
