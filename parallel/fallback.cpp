#include "parallel/fallback.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace esidh::parallel {
namespace {

/// A new team may lose this much, which covers starting its threads and one time slice of other work.
constexpr double first_credit = 0.010;
/// A size that has rested may lose this much, which covers waking its threads.
constexpr double trial_credit = 0.001;
/// Gains are saved up to this, or to the time of two runs, so that a rare interruption changes nothing.
constexpr double most_credit = 0.025;
/// A size rests this many times as long as its debt.
constexpr double rest_per_debt = 32;
/// The debt stops growing at that of a rest this long, or at twice what the last trial lost.
constexpr double longest_rest = 1;
/// A run counts for at most this much, plus eight times what it needed. A longer one was stopped from
/// outside.
constexpr double longest_delay = 0.020;
/// A size's runs tell its stretch for about this long.
constexpr double stretch_memory = 0.1;
/// A smaller team must be faster by this factor, since a tie is not worth a change.
constexpr double tolerance = 1.02;

/// On a free machine, the waits of a team stretch its time by less than this.
constexpr double usual_team_stretch = 1.3;
/// The time for one core is estimated from a team's busy threads, whose fetches may make it too long. So one
/// core gets this advantage until it has been timed.
constexpr double untimed_core_stretch = 0.9;

}  // namespace

std::vector<int> team_sizes(int threads) {
  std::vector sizes{threads};
  if (threads > 2) sizes.push_back(threads - 1);
  for (int size = threads / 2; size > 0; size /= 2) sizes.push_back(size);
  return sizes;
}

Fallback::Fallback(int threads) : credit_(first_credit) {
  for (const int size : team_sizes(threads)) sizes_.push_back({size});
}

double Fallback::stretch_of(const Size& size) const {
  if (size.needed == 0) return size.threads == 1 ? untimed_core_stretch : usual_team_stretch;
  const double measured = size.taken / size.needed;
  // Whatever slowed it long ago may be gone.
  return now_ - size.last_run < stretch_memory
             ? measured
             : std::min(measured, size.threads == 1 ? 1 : usual_team_stretch);
}

bool Fallback::settle(double taken, double rival) {
  Size& own = sizes_[current_];
  credit_ += tolerance * rival - taken;
  const double surplus = std::max(credit_ - std::max(most_credit, 2 * rival), 0.0);
  credit_ -= surplus;
  own.debt = std::max(own.debt - surplus, 0.0);
  if (credit_ >= 0) return false;

  const double loss = trial_credit - credit_;
  own.debt = std::min(2 * own.debt + loss, std::max(longest_rest / rest_per_debt, 2 * loss));
  const double rest = rest_per_debt * own.debt;
  own.rests_until = now_ + rest;
  // A larger size is tried only once this one has held for a while.
  for (Size& larger : std::span(sizes_).first(current_))
    larger.rests_until = std::max(larger.rests_until, own.rests_until + rest / 4);
  return true;
}

bool Fallback::record(double taken, FunctionRef<double(int)> needed) {
  Size& own = sizes_[current_];
  const double own_need = needed(own.threads);
  taken = std::min(taken, longest_delay + 8 * own_need);
  now_ += taken;
  const double fading = std::exp((own.last_run - now_) / stretch_memory);
  own.taken = fading * own.taken + taken;
  own.needed = fading * own.needed + own_need;
  own.last_run = now_;

  double rival = HUGE_VAL;
  for (const Size& smaller : std::span(sizes_).subspan(current_ + 1))
    rival = std::min(rival, needed(smaller.threads) * stretch_of(smaller));
  const bool has_lost = own.threads > 1 && settle(taken, rival);

  // One core never rests.
  const auto next = static_cast<std::size_t>(
      std::ranges::find_if(sizes_, [&](const Size& size) { return size.rests_until <= now_; }) -
      sizes_.begin());
  if (next != current_) credit_ = trial_credit;
  current_ = next;
  return has_lost;
}

}  // namespace esidh::parallel
