#include "bench/measure/measure.hpp"

#include <fmt/chrono.h>
#include <gmp.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <set>

#include "bench/measure/limits.hpp"
#include "bench/measure/sampler.hpp"
#include "parallel/timing/handicap.hpp"
#include "parallel/topology.hpp"
#include "support/generator.hpp"
#include "support/text.hpp"

namespace esidh::bench {
namespace {

/// Once the calibration has enough samples, it gets no more than this share of a run.
constexpr double calibration_share = 0.08;

/// Series whose ratios matter most: an SIDH set, the eSIDH set of its size, and their peers.
using Family = std::vector<Series*>;

std::vector<Family> families_of(Lineup& lineup, bool all_in_one) {
  std::vector<Family> families;
  for (Series& series : lineup.series) {
    const Contestant& who = series.first();
    const auto is_related = [&](const Series* other) {
      const Contestant& they = other->first();
      return all_in_one || are_rivals(who, they) || are_rivals(they, who);
    };
    auto family = std::ranges::find_if(
        families, [&](const Family& each) { return std::ranges::any_of(each, is_related); });
    (family == families.end() ? families.emplace_back() : *family).push_back(&series);
  }
  return families;
}

/// GMP's products, which no change to this library touches, and which a neighbour slows about as much.
double time_yardstick() {
  constexpr std::size_t limbs = 12;
  const std::array<mp_limb_t, limbs> a{3};
  const std::array<mp_limb_t, limbs> b{5};
  std::array<mp_limb_t, 2 * limbs> result{};
  const auto start = Clock::now();
  for (int i = 0; i < 5000; ++i) mpn_mul_n(result.data(), a.data(), b.data(), limbs);
  return std::max(std::chrono::duration<double, std::nano>(Clock::now() - start).count(), 1.0);
}

/// Rounds a time as a file will hold it, so that a run and its file give the same figures.
double as_stored(double nanoseconds, Job job) {
  const double scale = job == Job::operation ? 1000 : 1;
  return std::max(std::round(scale * nanoseconds), 1.0) / scale;
}

void record(Row& row, const Sample& sample) {
  const bool controlled = !sample.cpus.empty() && (!row.measured() || row.has_control());
  row.threads = row.measured() ? std::min(row.threads, sample.threads) : sample.threads;
  row.samples_ns.resize(sample.parts_ns.size());
  for (std::size_t part = 0; part < sample.parts_ns.size(); ++part)
    row.samples_ns[part].push_back(as_stored(sample.parts_ns[part], row.contestant.job));
  if (!controlled) {
    row.control = {};
    return;
  }
  row.control.cpus = sample.cpus;
  row.control.cores_ns.resize(sample.cpus.size());
  for (std::size_t core = 0; core < sample.cpus.size(); ++core)
    row.control.cores_ns[core].push_back(as_stored(sample.control_ns[core], Job::exchange));
  row.control.crossing_ns.push_back(as_stored(sample.crossing_ns, Job::exchange));
}

std::optional<std::string> about_mixed_team(const std::vector<int>& cpus) {
  const int slow = parallel::count_slow_cores(cpus);
  if (slow == 0) return std::nullopt;
  return fmt::format(
      "the team of {} is mixed: {} of a slower kind, so judge it by its efficiency, or choose like cores "
      "with taskset",
      cpus.size(), support::counted(slow, "core is", "cores are"));
}

class Run {
 public:
  Run(Lineup lineup, const Request& request, const Observer& observer)
      : lineup_(std::move(lineup)),
        request_(request),
        observer_(observer),
        families_(families_of(lineup_, request.baseline_is_first_set || request.job == Job::operation)),
        generator_(request.seed),
        sampler_(watch_) {
    head_.date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
    head_.environment = current_environment();
    head_.seed = request.seed;
    head_.precision = request.precision;
    head_.slow_thread = request.slow_thread;
    // An interruption may have come before any series was opened.
    if (request.baseline_is_first_set && !lineup_.series.empty())
      head_.baseline = lineup_.series[0].first().params;
  }

  Results complete() {
    const parallel::Handicap handicap({1, request_.slow_thread});
    Limits limits(request_, observer_);
    const auto start = Clock::now();
    Seconds calibrating{0};
    for (int rounds = 0; limits.allow_another(rounds, Clock::now() - start, [&] { return so_far(); });
         ++rounds) {
      head_.interrupted = observer_.interrupted() || !run_round(limits.shortest_round());
      if (head_.interrupted) break;
      const auto before = Clock::now();
      if (lineup_.predictor.lacks_samples() || calibrating < calibration_share * (before - start)) {
        if (lineup_.predictor.calibrate()) sampler_.note_team();
        calibrating += Clock::now() - before;
      }
      head_.seconds = Seconds(Clock::now() - start).count();
    }
    Results results = so_far();
    results.intruders = watch_.intruders();
    if (results.rounds() > 0) lineup_.predictor.predict(results);
    pass_on_notices();
    return results;
  }

 private:
  using Taken = std::vector<std::pair<Row*, Sample>>;

  /// Gives every entry one more sample; or, if interrupted, none of them, and returns false.
  bool run_round(Seconds shortest) {
    const auto start = Clock::now();
    for (const auto& renew : lineup_.renewals) renew();
    Taken samples;
    generator_.shuffle(families_);
    for (Family& family : families_) {
      if (!run_family(family, samples)) return false;
    }
    for (const auto& [row, sample] : samples) record(*row, sample);
    head_.yardstick_ns.push_back(as_stored(time_yardstick(), Job::exchange));
    while (Clock::now() - start < shortest) time_yardstick();  // Sleeping would let the core slow down.
    return true;
  }

  /// The teams run in any order, and the one-core entries as one heat in their middle, near to all of them.
  bool run_family(Family& family, Taken& samples) {
    generator_.shuffle(family);
    Family heat;
    std::vector<std::pair<Series*, Entry*>> turns;
    for (Series* series : family) {
      if (series->entries[0].runner) heat.push_back(series);
      for (Entry& entry : std::span(series->entries).subspan(1)) {
        if (entry.runner) turns.emplace_back(series, &entry);
      }
    }
    generator_.shuffle(turns);
    const auto middle = static_cast<std::ptrdiff_t>((turns.size() + generator_.below(2)) / 2);
    if (!heat.empty()) turns.emplace(turns.begin() + middle, nullptr, nullptr);
    for (const auto& [series, team] : turns) {
      if (observer_.interrupted()) return false;
      if (team != nullptr) {
        samples.emplace_back(&team->row, sampler_.take(*team, *series));
        continue;
      }
      const std::vector<Sample> of_heat = sampler_.take(heat);
      for (std::size_t i = 0; i < heat.size(); ++i)
        samples.emplace_back(&heat[i]->entries[0].row, of_heat[i]);
    }
    return true;
  }

  [[nodiscard]] Results so_far() const {
    Results results = head_;
    for (const Series& series : lineup_.series) {
      for (const Entry& entry : series.entries) {
        if (!entry.listed) continue;
        Row& row = results.rows.emplace_back(entry.row);
        if (row.has_control()) row.control.alone_ns = series.entries[0].row.totals_ns();
      }
    }
    return results;
  }

  void pass_on_notices() const {
    std::set<std::string> lines;
    for (const Series& series : lineup_.series) {
      for (const Entry& entry : series.entries) {
        if (const auto line = about_mixed_team(entry.row.control.cpus)) lines.insert(*line);
        if (!entry.runner || entry.runner->context() == nullptr) continue;
        for (const std::string& line : entry.runner->context()->notices()) lines.insert(line);
        for (const auto& copy : entry.copies) {
          for (const std::string& line : copy->context()->notices()) lines.insert(line);
        }
      }
    }
    if (request_.slow_thread > 1) {
      lines.insert(fmt::format("the second thread of each team was made {:g} times slower on purpose",
                               request_.slow_thread));
    }
    for (const std::string& line : lines) observer_.notice(line);
  }

  Lineup lineup_;
  const Request& request_;
  const Observer& observer_;
  std::vector<Family> families_;
  support::Generator generator_;
  IntruderWatch watch_;
  Sampler sampler_;
  Results head_;  ///< Everything but the rows.
};

}  // namespace

Results run_rounds(Lineup lineup, const Request& request, const Observer& observer) {
  lineup.predictor.plan(observer);
  return Run(std::move(lineup), request, observer).complete();
}

Results measure(const Request& request, const Observer& observer) {
  std::vector<std::string> notices;
  Observer keeping = observer;
  keeping.notice = [&](const std::string& line) { observer.notice(notices.emplace_back(line)); };
  Results results = run_rounds(open_lineup(request, parallel::available_cores(), keeping), request, keeping);
  results.notices = std::move(notices);
  return results;
}

}  // namespace esidh::bench
