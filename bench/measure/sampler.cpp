#include "bench/measure/sampler.hpp"

#include <algorithm>
#include <cmath>

#include "bench/results/control.hpp"
#include "parallel/latency.hpp"
#include "parallel/reservation.hpp"

namespace esidh::bench {
namespace {

/// What one thread of a control reports. Padded, since the threads write at once.
struct alignas(128) Stint {
  int cpu = -1;
  double nanoseconds = 0;
  Seconds wanted{0};
  Seconds had{0};
};

/// Calls `work`, and finds for how long the thread wanted its CPU and had it.
template <class Work>
Stint watched(Work work) {
  const auto start = Clock::now();
  const Seconds cpu_start = parallel::thread_cpu_time();
  const double nanoseconds = work();
  return {parallel::current_cpu(), nanoseconds, Clock::now() - start,
          parallel::thread_cpu_time() - cpu_start};
}

/// Adds the next part to the sample, after a warm-up.
void time_next_part(Runner& runner, Sample& sample, Clock::time_point warm_until) {
  const std::size_t part = sample.parts_ns.size();
  do {
    runner.run(part);
  } while (Clock::now() < warm_until);
  sample.parts_ns.push_back(time_part(runner, part));
  sample.threads = part == 0 ? runner.threads_used() : std::min(sample.threads, runner.threads_used());
}

}  // namespace

std::vector<Sample> Sampler::take(std::span<Series* const> heat) {
  // The thread is moved and not pinned, since a peer may start threads of its own.
  if (home_cpu_ >= 0 && home_cpu_ != parallel::current_cpu()) const parallel::Reservation move({home_cpu_});
  for (const Series* series : heat) series->next_copy().prepare();
  std::vector<Sample> samples(heat.size());
  const std::size_t parts = description_of(heat.front()->first().job).parts.size();
  for (std::size_t part = 0; part < parts; ++part) {
    for (std::size_t i = 0; i < heat.size(); ++i) {
      const Stint stint = watched([&] {
        time_next_part(heat[i]->next_copy(), samples[i], workers_rest_at_);
        return 0.0;
      });
      if (!heat[i]->first().is_peer()) watch_.note(stint.cpu, stint.wanted, stint.had);
    }
  }
  for (const Series* series : heat) {
    for (std::size_t part = 0; part < parts; ++part)
      require_right(series->next_copy(), series->first(), part);
  }
  return samples;
}

bool Sampler::run_control(Site& site, Series& series, std::size_t first, std::size_t end, Sample& sample) {
  std::vector<Stint> stints(site.cpus.size());
  const int threads = site.team.run([&](int thread, int /*threads*/) {
    Runner& twin = series.next_twin(thread);
    stints[thread] = watched([&] {
      double sum = 0;
      for (std::size_t part = first; part < end; ++part) {
        twin.run(part);
        sum += time_part(twin, part, thread);
      }
      return sum;
    });
  });
  if (threads != std::ssize(site.cpus)) return false;
  // Where the system refuses to pin threads, their order stands for the CPUs.
  const bool pinned = std::ranges::is_permutation(stints, site.cpus, {}, &Stint::cpu);
  for (int thread = 0; thread < threads; ++thread) {
    const auto& [cpu, nanoseconds, wanted, had] = stints[thread];
    sample.control_ns[pinned ? std::ranges::find(site.cpus, cpu) - site.cpus.begin() : thread] += nanoseconds;
    watch_.note(cpu, wanted, had);
  }
  return true;
}

Sample Sampler::take(Entry& entry, Series& series) {
  const int cores = entry.row.contestant.cores;
  if (!sites_.contains(cores))
    sites_.emplace(cores, Site{parallel::cpus_for(cores), parallel::Team(cores, false)});
  Site& site = sites_.at(cores);
  const parallel::Reservation reservation(site.cpus);
  Runner& team = entry.in_turn_with(entry.copies);
  team.prepare();
  for (int twin = 0; twin < cores; ++twin) series.next_twin(twin).prepare();

  // A job of one part is run whole both times, and counts half each time.
  const JobDescription& job = description_of(entry.row.contestant.job);
  const std::size_t first = job.first_in_total;
  const std::size_t end = job.parts.size();
  const bool splits = end - first > 1;
  const std::size_t middle = (first + end) / 2;
  Sample control{.control_ns = std::vector<double>(site.cpus.size())};
  bool controlled = run_control(site, series, first, splits ? middle : end, control);
  // The checks wait until every part is timed, so that the team's workers stay awake.
  Sample sample;
  while (sample.parts_ns.size() < end) time_next_part(team, sample, {});
  controlled = controlled && run_control(site, series, middle, end, control);
  if (controlled && sample.threads == cores && std::ssize(site.cpus) == cores) {
    sample.crossing_ns = std::max(parallel::measure_handoff_ns(site.team, 0, 5), 1.0);
    sample.cpus = site.cpus;
    for (const double sum : control.control_ns) sample.control_ns.push_back(splits ? sum : sum / 2);
    choose_home(sample);
  }
  note_team();

  for (std::size_t part = 0; part < end; ++part) {
    require_right(team, entry.row.contestant, part);
    for (int twin = 0; !sample.cpus.empty() && part >= first && twin < cores; ++twin)
      require_right(series.next_twin(twin), series.first(), part);
  }
  return sample;
}

void Sampler::choose_home(const Sample& sample) {
  const auto time_on = [&](int cpu) {
    const auto place = std::ranges::find(sample.cpus, cpu);
    return place == sample.cpus.end() ? HUGE_VAL : sample.control_ns[place - sample.cpus.begin()];
  };
  const int fastest = std::ranges::min(sample.cpus, {}, time_on);
  if (time_on(home_cpu_) > equal_tolerance * time_on(fastest)) home_cpu_ = fastest;
}

}  // namespace esidh::bench
