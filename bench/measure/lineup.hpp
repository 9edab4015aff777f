#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

#include "bench/measure/request.hpp"
#include "bench/measure/runner.hpp"
#include "bench/predict/predictor.hpp"

namespace esidh::bench {

struct Entry {
  Row row;
  std::unique_ptr<Runner> runner{};  ///< It is null for more cores than the machine has.
  /// False for a one-core row that only its series' controls need, and for a repeated row.
  bool listed = true;
  std::vector<std::unique_ptr<Runner>> copies{};  ///< A team's further runners.

  /// The runner that this round times: its own, or one of these copies. They take turns, since where a copy's
  /// code and data happen to lie changes its time by a few percent.
  [[nodiscard]] Runner& in_turn_with(const std::vector<std::unique_ptr<Runner>>& others) const {
    const std::size_t turn = row.rounds() % (others.size() + 1);
    return turn == 0 ? *runner : *others[turn - 1];
  }
};

/// One choice of options on each number of cores, or a peer.
struct Series {
  /// The first has one core, or is the peer. Our teams follow by their sizes, and then those of peers.
  std::vector<Entry> entries;
  /// Further copies of the first. A control runs one on each core of its team.
  std::vector<std::unique_ptr<Runner>> twins{};

  [[nodiscard]] const Contestant& first() const { return entries[0].row.contestant; }
  /// The copy of the first entry that this round times on one core.
  [[nodiscard]] Runner& next_copy() const { return entries[0].in_turn_with(twins); }
  /// The twin that this thread of a control runs in this round. They take turns too, since a slow
  /// one would make the cores look unequal in every round.
  [[nodiscard]] Runner& next_twin(int thread) const {
    return *twins.at((entries[0].row.rounds() + thread) % twins.size());
  }
};

/// The contestants of a run, opened, in the order of the table.
struct Lineup {
  std::vector<Series> series;
  /// Called before each round, to draw fresh inputs.
  std::vector<std::function<void()>> renewals{};
  Predictor predictor{};
};

/// One combination of a request's lists. The cores of its options are not filled in.
struct Choice {
  Options options;
  protocol::Overrides overrides{};
};

/// What a job says about one series of this library.
struct Subject {
  Contestant contestant;  ///< Its options are not filled in. Its batch is that of one core.
  Choice choice;
  /// Opens it. Several threads may call it at once.
  std::function<std::unique_ptr<Runner>(const Options&, const Workbench&)> open;
  std::optional<Workload> simulated{};  ///< It is there if its rows can be simulated.
};

/// The copies of a row that take turns: three, unless there are fewer rounds.
inline int copies_for(const Request& request) { return std::min(request.rounds, 3); }

/// 1 to 4, the powers of two and `available` itself, none above it: the most telling first.
std::vector<int> default_core_counts(int available);

/// Appends one series for each subject, on the cores that the request asks for, and lists the one-core rows
/// that speed-ups need. Throws Error.
void add_series(Lineup& lineup, std::vector<Subject> subjects, const Request& request, int available_cores,
                const Observer& observer);

}  // namespace esidh::bench
