#include "parallel/loop.hpp"

#include <algorithm>

#include "parallel/machine/stack.hpp"
#include "parallel/timing/handicap.hpp"

namespace esidh::parallel {

int Dealer::deal(std::size_t count, FunctionRef<void(std::size_t, int)> body) {
  if (count == 0) return 1;
  // A team that has fallen back must count this run, or it might never return.
  if (count == 1 && team_.wanted() == team_.size()) {
    require_stack(phase_stack);
    body(0, 0);
    return 1;
  }
  std::atomic<std::size_t> further = 0;
  const int given = team_.run([&](int thread, int threads) {
    const int first = threads == team_.size() ? team_.meter().rank_of(thread) : thread;
    for (std::size_t index = first; index < count; index = threads + further++) body(index, thread);
  });
  team_.judge([&](int threads) {
    const std::size_t turns = (count + threads - 1) / threads;
    return std::max(critical_path_.load(), work_ * static_cast<double>(turns) / static_cast<double>(count));
  });
  return given;
}

double Dealer::perform(int thread, FunctionRef<void()> work, double earliest) {
  // The time on the CPU leaves out other processes, which the wall clock would count as work.
  const auto cpu_seconds = [&] { return team_.falls_back() ? thread_cpu_time().count() : 0; };
  double seconds = 0;
  Worker(thread).perform([&] {
    const double start = cpu_seconds();
    work();
    seconds = cpu_seconds() - start;
  });
  if (seconds == 0) return earliest;
  work_ += seconds;
  const double end = earliest + seconds;
  for (double known = critical_path_; known < end && !critical_path_.compare_exchange_weak(known, end);) {
  }
  return end;
}

int for_each_index(Team& team, std::size_t count, FunctionRef<void(std::size_t, int)> body) {
  Dealer dealer(team);
  return dealer.deal(
      count, [&](std::size_t index, int thread) { dealer.perform(thread, [&] { body(index, thread); }); });
}

}  // namespace esidh::parallel
