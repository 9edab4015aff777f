#include "parallel/team.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <stdexcept>
#include <utility>

#include "parallel/machine/affinity.hpp"
#include "parallel/machine/placement.hpp"
#include "parallel/machine/stack.hpp"
#include "parallel/openmp.hpp"
#include "parallel/progress.hpp"
#include "parallel/reservation.hpp"
#include "parallel/topology.hpp"

namespace esidh::parallel {
namespace {

int team_size(int cores, bool oversubscribe) {
  if (cores < 1) throw std::invalid_argument("a team has no cores; ask for at least 1");
  if (cores == 1 || oversubscribe) return cores;
  return std::min(cores, available_cores());
}

/// The allowed hardware threads of `core`, or everything allowed for a thread that has no core.
CpuSet cpus_of(const Core* core, const CpuSet& allowed) {
  if (core == nullptr) return allowed;
  CpuSet cpus;
  for (const int cpu : core->cpus) {
    if (allowed.contains(cpu)) cpus.add(cpu);
  }
  return cpus;
}

int run_alone(FunctionRef<void(int, int)> body) {
  body(0, 1);
  return 1;
}

}  // namespace

Team::Team(int cores, bool oversubscribe, bool falls_back)
    : asked_(cores),
      size_(team_size(cores, oversubscribe)),
      oversubscribe_(oversubscribe),
      placement_(size_ > 1 ? std::make_unique<Placement>(machine_layout()) : nullptr),
      meter_(size_) {
  require_stack(phase_stack);
  if (size_ == 1) return;
  if (falls_back) fallback_.emplace(size_);
  // The first call of each of these allocates, which a run must not.
  static_cast<void>(worker_stack());
  const CpuSet mask = thread_affinity();
  static_cast<void>(cpus_for_team(mask));
}

Team::Team(Team&&) noexcept = default;
Team& Team::operator=(Team&&) noexcept = default;
Team::~Team() = default;

int Team::slow_cores() const { return size_ == 1 ? 0 : count_slow_cores(cpus_for(size_)); }

int Team::run(FunctionRef<void(int, int)> body) {
  require_stack(phase_stack);
  if (size_ == 1) return run_alone(body);
  const int threads = wanted();
  const auto began = PaceMeter::Clock::now();
  const Ticks first_tick = ticks();
  const int given = gather(threads, body);
  const std::chrono::duration<double> taken = PaceMeter::Clock::now() - began;
  last_ = {given == threads ? threads : 0, taken.count(), ticks() - first_tick};
  fewest_wanted_ = std::min(fewest_wanted_, threads);
  if (given < threads) fewest_given_ = std::min(fewest_given_, given);
  return given;
}

bool Team::judge(FunctionRef<double(int)> needed) {
  return fallback_ && std::exchange(last_.threads, 0) > 0 && fallback_->record(last_.seconds, needed);
}

void Team::judge_plan(FunctionRef<strategies::Time(int)> planned) {
  const int threads = last_.threads;
  if (!fallback_ || threads == 0 || last_.ticks <= 0) return;
  const double ticks_per_cost = meter_.free_ticks_per_cost(threads);
  // Until a plan has run on several threads, this run is the only measure.
  const double seconds_per_cost =
      ticks_per_cost > 0
          ? ticks_per_cost * last_.seconds / static_cast<double>(last_.ticks)
          : last_.seconds / static_cast<double>(std::max<strategies::Time>(planned(threads), 1));
  if (judge([&](int size) { return seconds_per_cost * static_cast<double>(planned(size)); }))
    placement_->suspect(meter_.most_delayed_cpu(threads));
}

std::vector<std::string> Team::notices() const {
  std::vector<std::string> lines;
  if (size_ < asked_) {
    lines.push_back(fmt::format(
        "the team is smaller than asked: {} of {} threads, as this process may use no more cores or threads",
        size_, asked_));
  }
  if (fewest_given_ < size_) {
    lines.push_back(fmt::format("the team was smaller than planned: {} of {} threads, as {}", fewest_given_,
                                size_, obstacle_));
  }
  if (fewest_wanted_ < size_) {
    lines.push_back(fmt::format(
        "the team fell back to {} of {} threads, as its cores were too busy or too slow for more to pay; it "
        "returns by itself, and the option fallback=0 keeps it whole",
        fewest_wanted_, size_));
  }
  return lines;
}

int Team::gather(int wanted, FunctionRef<void(int, int)> body) {
  if (wanted == 1 || !can_start_threads()) return run_alone(body);
  if (worker_stack() < least_stack) {
    obstacle_ = "their stacks would be too small (see OMP_STACKSIZE)";
    return run_alone(body);
  }

  // Read before the region: libomp overwrites the mask of a thread that starts its first one.
  const CpuSet caller_mask = thread_affinity();
  const CpuSet& allowed = cpus_for_team(caller_mask);
  const int caller_cpu = current_cpu();
  const int cores = placement_->offer(allowed, caller_cpu, wanted, size_ - wanted);
  const int fitting = oversubscribe_ ? wanted : std::min(wanted, cores);
  const int startable = safe_region_size(fitting);
  if (startable < fitting) obstacle_ = "the system's limits on threads or memory allowed no more";
  if (startable <= 1) return run_alone(body);
  const Core* const caller_core = placement_->take_for_caller(caller_cpu);

  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const int given = run_region(startable, [&](int thread, int threads) {
    const bool crowded = threads > cores;
    const CpuSet original = thread == 0 ? caller_mask : thread_affinity();
    const AffinityGuard guard(original);
    if (threads > 1) {
      // Each thread pins itself only here, since a new worker inherits the mask of its creator.
      const Core* core = nullptr;
      if (!crowded) core = thread == 0 ? caller_core : placement_->take(current_cpu());
      set_thread_affinity(cpus_of(core, allowed));
    }
    meter_.arrive(thread);
    const WaitPolicy policy(crowded, failed);
    try {
      body(thread, threads);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
  return given;
}

}  // namespace esidh::parallel
