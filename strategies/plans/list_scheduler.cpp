#include "strategies/plans/list_scheduler.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

namespace esidh::strategies {
namespace {

std::uint64_t bit(int core) { return std::uint64_t{1} << core; }

}  // namespace

ListScheduler::ListScheduler(const CostModel& costs, int cores) : costs_(costs), turns_(cores) {
  assignment_.cores = cores;
}

const ListScheduler::Kind& ListScheduler::kind_of(const Task& task) {
  const auto [place, is_new] =
      kinds_.try_emplace({task.op, task.degree}, Kind{task.op, task.degree, costs_.of(task)});
  Kind& kind = place->second;
  for (int size = 1; is_new && size <= costs_.largest_pack(kind.op, kind.degree); ++size)
    kind.packs.push_back(costs_.of_pack(kind.op, kind.degree, size));
  if (is_new && kind.most_guests() > 0) {
    const Op guest = guest_of(kind.op);
    kind.guest_elsewhere =
        guest == Op::evaluate ? costs_.in_pack(kind.degree, costs_.full_pack) : costs_.of(guest, kind.degree);
  }
  return kind;
}

void ListScheduler::prepare() {
  for (auto task = static_cast<Value>(states_.size()) - 1; task >= 0; --task) {
    State& state = states_[task];
    const Kind*& latest = latest_kinds_[static_cast<std::size_t>(tasks_[task].op)];
    if (latest == nullptr || latest->degree != tasks_[task].degree) latest = &kind_of(tasks_[task]);
    state.kind = latest;
    state.urgency += state.kind->cost;
    earliest_end_ = std::max(earliest_end_, state.urgency);
    for (int i = 0; i < 3; ++i) {
      const Value input = tasks_[task].inputs[i];
      if (input < 0) continue;
      ++state.missing;
      states_[input].urgency = std::max(states_[input].urgency, state.urgency);
      next_edge_[3 * task + i] = states_[input].first_edge;
      states_[input].first_edge = 3 * task + i;
    }
    if (state.missing == 0) release(task, 0);
  }
}

void ListScheduler::release(Value task, int by_core) {
  const Value point = tasks_[task].inputs[0];
  const Ready ready{states_[task].urgency, task, point >= 0 ? assignment_.core_of[point] : by_core,
                    states_[task].kind};
  ready_.emplace_back();
  auto place = ready_.end() - 1;
  for (; place != ready_.begin() &&
         std::pair{place[-1].urgency, task} > std::pair{ready.urgency, place[-1].task};
       --place)
    *place = place[-1];
  *place = ready;
}

Time ListScheduler::alone(const Ready& ready, int core) const {
  return costs_.on_core(core, ready.kind->cost);
}

/// A slow core leaves a task without slack to the fastest core, if it has other work or would end later.
bool ListScheduler::leaves_to_faster(const Ready& ready, int core) const {
  if (costs_.pace_of(core) == full_pace) return false;
  const Time fast = alone(ready, 0);
  const Time slow = alone(ready, core);
  if (slack_of(ready) >= slow - fast) return false;
  if ((idle_ & bit(0)) != 0) return true;
  return &ready == &ready_.back() && (ready_.size() > 1 || turns_[0].end + fast < now_ + slow);
}

int ListScheduler::choose(int core) const {
  int best = -1;
  Time best_score = std::numeric_limits<Time>::min();
  for (auto place = static_cast<int>(ready_.size()) - 1; place >= 0; --place) {
    const Ready& ready = ready_[place];
    if (ready.urgency + habits_.loyalty <= best_score) break;
    if (leaves_to_faster(ready, core)) continue;
    const bool is_own =
        ready.home == core || (costs_.pace_of(ready.home) > costs_.pace_of(core) && slack_of(ready) <= 0);
    if (const Time score = ready.urgency + (is_own ? habits_.loyalty : 0); score > best_score)
      std::tie(best, best_score) = std::pair{place, score};
  }
  return best;
}

template <class Fits>
int ListScheduler::choose_partner(int core, int degree, Fits fits) const {
  int best = -1;
  Time best_score = std::numeric_limits<Time>::min();
  for (auto place = static_cast<int>(ready_.size()) - 1; place >= 0; --place) {
    const Ready& ready = ready_[place];
    if (ready.urgency + habits_.loyalty <= best_score) break;
    if (ready.kind->degree != degree || !fits(*ready.kind) || leaves_to_faster(ready, core)) continue;
    if (const Time score = ready.urgency + (ready.home == core ? habits_.loyalty : 0); score > best_score)
      std::tie(best, best_score) = std::pair{place, score};
  }
  return best;
}

void ListScheduler::take(int place) {
  members_.push_back(ready_[place].task);
  ready_.erase(ready_.begin() + place);
}

/// The number of guests, up to `most`, that saves the most over their places in other packs.
int ListScheduler::best_guests(const Kind& host, int most) {
  int best = 0;
  Time least = host.cost;
  for (int guests = 1; guests <= std::min(most, host.most_guests()); ++guests) {
    if (const Time cost = host.packs[guests] - guests * host.guest_elsewhere; cost < least)
      std::tie(best, least) = std::pair{guests, cost};
  }
  return best;
}

void ListScheduler::fill_pack(int core, Time slack) {
  const Kind& first = *states_[members_[0]].kind;
  const int degree = first.degree;
  const int idle_cores = std::popcount(idle_);
  const auto spare = [&](Time least_slack, int backlog) {
    return static_cast<int>(ready_.size()) - idle_cores - (slack >= least_slack ? 0 : backlog);
  };
  const auto take_up_to = [&](Op guest, int count) {
    for (int place = 0;
         count > 0 &&
         (place = choose_partner(core, degree, [&](const Kind& kind) { return kind.op == guest; })) >= 0;
         --count)
      take(place);
  };
  const int spare_for_host = costs_.pack_shares.empty() ? 0 : spare(habits_.host_slack, habits_.host_backlog);

  if (spare_for_host > 0 && first.op != Op::evaluate && first.most_guests() > 0) {
    const Op guest = guest_of(first.op);
    const auto is_guest = [&](const Ready& ready) {
      return ready.kind->op == guest && ready.kind->degree == degree;
    };
    const int guests = std::min<int>(spare_for_host, std::ranges::count_if(ready_, is_guest));
    take_up_to(guest, best_guests(first, guests));
    std::rotate(members_.begin(), members_.begin() + 1, members_.end());
    return;
  }
  if (first.op == Op::evaluate)
    take_up_to(Op::evaluate, std::min(spare(habits_.pack_slack, habits_.pack_backlog), first.most_guests()));
  // The members so far become the guests of a host, if that is cheaper than running it after them.
  const auto size = static_cast<int>(members_.size());
  if (spare_for_host < size) return;
  const int place = choose_partner(core, degree, [&](const Kind& host) {
    return size <= host.most_guests() && guest_of(host.op) == first.op && host.op != first.op &&
           host.packs[size] < first.packs[size - 1] + host.cost;
  });
  if (place >= 0) take(place);
}

bool ListScheduler::begin_turn(int core) {
  const int chosen = choose(core);
  if (chosen < 0) return false;
  idle_ &= ~bit(core);
  const Time slack = slack_of(ready_[chosen]);
  members_.clear();
  take(chosen);
  if (costs_.full_pack > 1) fill_pack(core, slack);
  const auto size = static_cast<int>(members_.size());
  Turn& turn = turns_[core];
  turn.first = begun_;
  turn.last = begun_ += size;

  const Kind& host = *states_[members_.back()].kind;
  Time start = now_;
  Time duration = costs_.on_core(core, size > 1 ? host.packs[size - 1] : host.cost);
  for (const Value task : members_) {
    for (const Value input : tasks_[task].inputs) {
      if (input < 0 || (states_[input].holders & bit(core)) != 0) continue;
      start = std::max(start, states_[input].end + costs_.handoff);
      duration += costs_.fetch;
      states_[input].holders |= bit(core);
    }
  }
  turn.end = start + duration;
  for (std::size_t place = turn.first; const Value task : members_) {
    assignment_.pack_sizes[place] = static_cast<std::uint8_t>(size);
    assignment_.order[place++] = task;
    states_[task].holders = bit(core);
    states_[task].end = turn.end;
    assignment_.core_of[task] = static_cast<std::uint8_t>(core);
    earliest_end_ = std::max(earliest_end_, turn.end + states_[task].urgency - states_[task].kind->cost);
  }
  return true;
}

void ListScheduler::fill_idle_cores(std::uint64_t just_freed) {
  for (std::uint64_t asked = idle_; asked != 0 && !ready_.empty();) {
    // First a core that has just finished, then one that holds the point of a ready task.
    std::uint64_t choice = asked & just_freed;
    for (auto ready = ready_.rbegin(); choice == 0 && ready != ready_.rend(); ++ready)
      choice = asked & bit(ready->home);
    const int core = std::countr_zero(choice != 0 ? choice : asked);
    asked &= ~bit(core);
    begin_turn(core);
  }
}

Time ListScheduler::schedule(const TaskGraph& graph, const Habits& habits) {
  tasks_ = graph.tasks.data();
  habits_ = habits;
  states_.assign(graph.tasks.size(), State{0, 0, 0, nullptr, 0, -1});
  next_edge_.resize(3 * graph.tasks.size());
  assignment_.core_of.resize(graph.tasks.size());
  assignment_.order.resize(graph.tasks.size());
  assignment_.pack_sizes.resize(graph.tasks.size());
  begun_ = 0;
  now_ = earliest_end_ = 0;
  prepare();

  const std::uint64_t all = ~std::uint64_t{0} >> (max_cores - assignment_.cores);
  idle_ = all;
  for (std::uint64_t just_freed = 0;;) {
    fill_idle_cores(just_freed);
    if (idle_ == all) return now_;
    // No branch predictor knows which core ends next, so these two loops do not branch on it.
    Time next_end = std::numeric_limits<Time>::max();
    for (std::uint64_t busy = all & ~idle_; busy != 0; busy &= busy - 1)
      next_end = std::min(next_end, turns_[std::countr_zero(busy)].end);
    just_freed = 0;
    for (std::uint64_t busy = all & ~idle_; busy != 0; busy &= busy - 1) {
      const int core = std::countr_zero(busy);
      just_freed |= static_cast<std::uint64_t>(turns_[core].end == next_end) << core;
    }
    now_ = next_end;
    for (std::uint64_t rest = just_freed; rest != 0; rest &= rest - 1) {
      const int core = std::countr_zero(rest);
      for (std::size_t place = turns_[core].first; place < turns_[core].last; ++place) {
        for (int edge = states_[assignment_.order[place]].first_edge; edge >= 0; edge = next_edge_[edge]) {
          if (--states_[edge / 3].missing == 0) release(edge / 3, core);
        }
      }
    }
    idle_ |= just_freed;
  }
}

}  // namespace esidh::strategies
