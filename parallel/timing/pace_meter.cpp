#include "parallel/timing/pace_meter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace esidh::parallel {
namespace {

using strategies::full_pace;
using strategies::Time;

/// After a pause this long, earlier readings say less about a shared machine than one new reading does.
constexpr std::chrono::milliseconds memory{30};
/// Timing a crossing takes up to 4 microseconds, which is nothing beside this.
constexpr std::chrono::milliseconds crossing_memory{5};
/// Threads swap ranks only over a greater difference, since each then finds the other's data in its cache.
constexpr Time least_difference = full_pace / 25;
/// A slower thread was off its CPU for a while.
constexpr double slowest_reading = 8;
/// The time of a free core rises by at most this factor in a run, since every thread may have been
/// interrupted.
constexpr double steepest_rise = 1.05;

}  // namespace

PaceMeter::PaceMeter(int threads)
    : reports_(threads), threads_(threads), thread_at_rank_(threads), paces_(threads, full_pace) {
  std::iota(thread_at_rank_.begin(), thread_at_rank_.end(), 0);
  for (int thread = 0; thread < threads; ++thread) threads_[thread].rank = thread;
}

Time PaceMeter::Thread::pace() const {
  const auto [latest, before, oldest] = readings;
  return count < 3 ? latest : std::clamp(latest, std::min(before, oldest), std::max(before, oldest));
}

double PaceMeter::fastest_of(int threads) const {
  double fastest = HUGE_VAL;
  for (const Report& report : std::span(reports_).first(threads)) {
    if (report.ticks_per_cost() > 0) fastest = std::min(fastest, report.ticks_per_cost());
  }
  return fastest;
}

double PaceMeter::free_ticks_per_cost(int threads) {
  if (const double reading = threads > 1 ? fastest_of(threads) : HUGE_VAL; reading < HUGE_VAL)
    free_ticks_per_cost_ =
        std::min(reading, free_ticks_per_cost_ > 0 ? steepest_rise * free_ticks_per_cost_ : reading);
  return free_ticks_per_cost_;
}

int PaceMeter::most_delayed_cpu(int threads) const {
  const auto delay = [&](const Report& report) {
    return static_cast<double>(report.arrival - reports_[0].arrival + report.busy) -
           free_ticks_per_cost_ * static_cast<double>(report.planned);
  };
  return std::ranges::max_element(reports_.begin(), reports_.begin() + threads, {}, delay)->cpu;
}

void PaceMeter::update(Clock::time_point began, Clock::time_point ended) {
  const double fastest = fastest_of(static_cast<int>(reports_.size()));
  for (std::size_t i = 0; i < threads_.size(); ++i) {
    Thread& thread = threads_[i];
    const int cpu = reports_[i].cpu;
    if (cpu != thread.cpu || began - last_end_ > memory) thread.count = 0;
    // A thread that had no work counts as fast, so that it is soon tried again.
    const double reading = std::clamp(reports_[i].ticks_per_cost() / fastest, 1.0, slowest_reading);
    thread.readings = {std::llround(reading * full_pace), thread.readings[0], thread.readings[1]};
    thread.count = std::min(thread.count + 1, 3);
    thread.cpu = cpu;
  }
  last_end_ = ended;
  sort_threads();
}

void PaceMeter::note_crossing(double nanoseconds, Clock::time_point now) {
  is_far_ = nanoseconds >= strategies::least_far_ns;
  crossing_expires_ = now + crossing_memory;
}

void PaceMeter::sort_threads() {
  const auto pace_at = [&](std::size_t rank) { return threads_[thread_at_rank_[rank]].pace(); };
  for (std::size_t sorted = 1; sorted < threads_.size(); ++sorted) {
    for (std::size_t rank = sorted; rank > 0 && pace_at(rank) + least_difference < pace_at(rank - 1); --rank)
      std::swap(thread_at_rank_[rank], thread_at_rank_[rank - 1]);
  }
  const Time least = std::ranges::min(threads_, {}, &Thread::pace).pace();
  for (std::size_t rank = 0; rank < threads_.size(); ++rank) {
    threads_[thread_at_rank_[rank]].rank = static_cast<int>(rank);
    paces_[rank] = pace_at(rank) * full_pace / least;
  }
}

}  // namespace esidh::parallel
