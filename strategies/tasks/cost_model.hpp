#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "strategies/tasks/task_graph.hpp"

namespace esidh::strategies {

/// Times may have any one unit. Integers keep plans the same on every machine.
using Time = std::int64_t;

/// A core's pace is the time that it takes for what the fastest core does in this time.
inline constexpr Time full_pace = 1000;
using Paces = std::vector<Time>;

/// Cores are far if a flag takes this long to cross. Those that share a cache take about 40 ns, and others
/// 180.
inline constexpr double least_far_ns = 100;

/// Only results of one class share a slot. They are about the same size, and all or none depend on the
/// secret.
enum class Storage : std::uint8_t { point, public_value, sum, curve, isogeny, steps, powers, count };

/// All that the planner knows of the operations and the machine.
class CostModel {
 public:
  [[nodiscard]] Time of(Op op, int degree) const { return table_[index(op, degree)]; }
  [[nodiscard]] Time of(const Task& task) const {
    if (task.pack == Task::Pack::none) return of(task.op, task.degree);
    return in_pack(task.op, task.host, task.degree, task.pack_size);
  }
  /// The cost of a member of a pack with this host.
  [[nodiscard]] Time in_pack(Op member, Op host, int degree, int size) const {
    if (host == Op::evaluate) return in_pack(degree, size);
    // A plan may be judged by costs that know no such pack.
    const auto shares = size > 1 ? pack_shares.find({host, degree}) : pack_shares.end();
    const bool is_known = shares != pack_shares.end() && size - 2 < std::ssize(shares->second);
    return is_known ? of(member, degree) * shares->second[size - 2] / 1000 : of(member, degree);
  }
  /// The cost of a whole pack.
  [[nodiscard]] Time of_pack(Op host, int degree, int size) const {
    const Time guests = size == 1 ? 0 : (size - 1) * in_pack(guest_of(host), host, degree, size);
    return in_pack(host, host, degree, size) + guests;
  }
  /// The size of the largest pack with this host.
  [[nodiscard]] int largest_pack(Op host, int degree) const {
    if (host == Op::evaluate || full_pack == 1) return packs(degree) ? full_pack : 1;
    const auto shares = pack_shares.find({host, degree});
    return shares == pack_shares.end() ? 1 : 1 + static_cast<int>(shares->second.size());
  }
  /// The cost of each member in a pack of this many evaluations.
  [[nodiscard]] Time in_pack(int degree, int size) const {
    const Time alone = of(Op::evaluate, degree);
    if (!packs(degree)) return alone;
    // The cost of a pack grows in equal parts from that of one evaluation to that of a full pack.
    const Time full = full_pack * of(Op::evaluate_packed, degree);
    return (alone + (full - alone) * (size - 1) / (full_pack - 1)) / size;
  }
  [[nodiscard]] Time pace_of(int core) const { return core < std::ssize(paces) ? paces[core] : full_pace; }
  /// The time that a core of a team of several takes for this cost.
  [[nodiscard]] Time on_core(int core, Time cost) const {
    return cost * (core == 0 ? first_crowding : crowding) / 1000 * pace_of(core) / full_pace;
  }
  /// Whether evaluations of this degree are cheaper in a pack.
  [[nodiscard]] bool packs(int degree) const {
    const Time packed = of(Op::evaluate_packed, degree);
    return full_pack > 1 && packed > 0 && packed < of(Op::evaluate, degree);
  }
  /// What the first reading of a task's result costs another core.
  [[nodiscard]] Time fetch_of(const Task& task) const {
    const auto share = fetch_shares.find({task.op, task.degree});
    return share == fetch_shares.end() ? fetch : fetch * share->second / 1000;
  }
  void set(Op op, int degree, Time cost) {
    if (degree > core::max_small_ell && large_rows_.try_emplace(degree, table_.size() / op_count).second)
      table_.resize(table_.size() + op_count);
    table_.at(index(op, degree)) = cost;
  }

  /// Drops all that it knows of the operations of one degree.
  void forget(int degree) {
    for (std::size_t op = 0; op < op_count; ++op) {
      table_[index(static_cast<Op>(op), degree)] = 0;
      pack_shares.erase({static_cast<Op>(op), degree});
      fetch_shares.erase({static_cast<Op>(op), degree});
    }
  }

  bool operator==(const CostModel&) const = default;

  [[nodiscard]] Storage storage_of(Op op) const { return storage_.at(static_cast<std::size_t>(op)); }
  void set_storage(Op op, Storage storage) { storage_.at(static_cast<std::size_t>(op)) = storage; }

  /// The most members in a pack of evaluations. The working form says how many fill its lanes. With 1, there
  /// are no packs of any kind.
  int full_pack = 1;
  /// The key is a host other than an evaluation, and its degree. Entry i is what its pack with i + 1 guests
  /// costs, in thousandths of what the members cost alone.
  std::map<std::pair<Op, int>, std::vector<Time>> pack_shares{};
  /// The pace of each core, in ascending order from `full_pace`. It is empty if the cores are equal.
  Paces paces{};
  /// The time that a core takes to learn that a task of another has ended. It can start to ask only when it
  /// is free.
  Time handoff = 0;
  /// This is added to a task for each input that its core has neither made nor read before.
  Time fetch = 0;
  /// For the operations whose results are longer than a point, the simulator takes so many thousandths of it.
  std::map<std::pair<Op, int>, Time> fetch_shares{};
  /// A task's time while several cores work, in thousandths of its time alone, under a shared clock budget,
  /// shared caches or a virtual machine's neighbours: on the first core, and on the others.
  Time first_crowding = 1000;
  Time crowding = 1000;
  /// What a phase costs besides its tasks: loading its inputs, encoding its results and wiping.
  Time phase_overhead = 0;
  /// The cost of starting and ending a team of more than one thread.
  Time team_overhead = 0;
  /// The cost of one parallel region of a fork-join plan, beyond the hand-offs into it and out of it.
  Time fork = 0;

 private:
  static constexpr auto op_count = static_cast<std::size_t>(Op::count);

  /// The row of the degree 1 is empty, and stands for every large degree that has none.
  [[nodiscard]] std::size_t index(Op op, int degree) const {
    auto row = static_cast<std::size_t>(degree);
    if (degree > core::max_small_ell) {
      const auto found = large_rows_.find(degree);
      row = found == large_rows_.end() ? 1 : found->second;
    }
    return row * op_count + static_cast<std::size_t>(op);
  }

  std::vector<Time> table_ = std::vector<Time>((core::max_small_ell + 1) * op_count);
  std::map<int, std::size_t> large_rows_;
  std::array<Storage, op_count> storage_{};
};

}  // namespace esidh::strategies
