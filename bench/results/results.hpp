#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bench/results/departures.hpp"
#include "bench/results/environment.hpp"
#include "bench/results/job.hpp"
#include "bench/results/set_numbers.hpp"
#include "bench/results/statistics.hpp"

namespace esidh::bench {

/// What is timed: this library under one choice of options, or a peer library. Options are held by
/// name, so that results from a version with more of them can be read.
struct Contestant {
  std::string params;  ///< The set's name, or a chain's prime.
  int prime_bits = 0;
  bool extended = false;  ///< An eSIDH set: A degree has several primes.

  // This library only.
  std::string variant{};
  std::string schedule{};
  std::string backend{};
  int cores = 0;  ///< A peer has them too if it runs as a team.

  // A peer only.
  std::string peer{};           ///< The library's file name, without its directory.
  bool own_bob_layout = false;  ///< It lays Bob's secret out otherwise, so his key is only validated.
  bool own_bases =
      false;  ///< Its keys are on other bases, so they are only validated and held against each other.

  std::string model = "montgomery";  ///< Also of a peer, and of a stored row that names none.
  bool compressed = false;
  int batch = 0;  ///< The exchanges that a sample runs at once, and is divided by; 0 without batches.
  SetNumbers numbers{};
  Job job = Job::exchange;
  bool validates = false;   ///< SIKE: decapsulation validates the key in the ciphertext.
  int points = 0;           ///< Those that a chain carries.
  std::string operation{};  ///< The name of a single operation.
  bool projective = false;  ///< A chain's peer is timed from decoded inputs to projective outputs.
  Departures departures{};
  protocol::ChainShape shape{};

  [[nodiscard]] bool is_peer() const { return !peer.empty(); }
  /// A compressed peer has a format and bases of its own, so its outputs can only be held against each other.
  [[nodiscard]] bool is_unchecked() const { return is_peer() && compressed; }
  /// The schedule with its departures, as tables show it.
  [[nodiscard]] std::string method() const { return departures.after(schedule); }
  bool operator==(const Contestant&) const = default;
};

/// Such as "p765 crt (graph, adx) on 2 cores" or "libsidh.so on p751". Another model than
/// Montgomery's is named after the back end.
std::string describe(const Contestant& contestant);
/// Such as "1 core" or "2 cores".
std::string cores_text(int cores);

/// Whether the peer is on our set, or on the SIDH set that our eSIDH set is sized to match.
bool are_rivals(const Contestant& ours, const Contestant& peer);

/// What the cores of a team did around each of its samples, each running the one-core job by itself.
struct Control {
  std::vector<int> cpus{};
  std::vector<Samples> cores_ns{};  ///< The job's total on each of those, while all of them run it.
  Samples alone_ns{};               ///< The same job while the other cores rest.
  Samples crossing_ns{};            ///< A flag passing from one of the cores to the next.

  bool operator==(const Control&) const = default;
};

/// A simulated or counted figure for each part of a job; empty where there is none.
using ByPart = std::vector<double>;

struct Row {
  Contestant contestant;
  int threads = 0;            ///< The fewest threads that a timed part used; 0 where unknown.
  std::int64_t setup_ns = 0;  ///< Opening the context; 0 for a peer.
  /// Wall-clock times, by part. None if the row has more cores than the machine.
  std::vector<Samples> samples_ns{};
  ByPart predicted_ns{};   ///< The plans, simulated with the costs that Results::costs names.
  ByPart builtin_ns{};     ///< The same with the built-in costs, which no noise touches.
  ByPart limb_products{};  ///< The same with free communication, where only products of limbs cost anything.
  Control control{};       ///< It is empty on one core, and for a team that was short of threads.
  bool automatic = false;  ///< The library chose the variant.

  [[nodiscard]] std::size_t rounds() const { return samples_ns.empty() ? 0 : samples_ns[0].size(); }
  [[nodiscard]] bool measured() const { return rounds() > 0; }
  /// Whether it was measured with a thread for each of its cores.
  [[nodiscard]] bool ran_as_asked() const { return measured() && threads == contestant.cores; }
  [[nodiscard]] bool has_control() const { return !control.cpus.empty(); }
  [[nodiscard]] bool predicted() const { return !predicted_ns.empty(); }
  /// The job's total, for each round.
  [[nodiscard]] Samples totals_ns() const;
  /// The samples of a part. The index after the last part stands for the total.
  [[nodiscard]] Samples samples_of(std::size_t part) const {
    return part < samples_ns.size() ? samples_ns[part] : totals_ns();
  }
  [[nodiscard]] double predicted_total_ns() const;
  bool operator==(const Row&) const = default;
};

/// Other work that ran on a CPU that the run could use.
struct Intruder {
  int cpu = 0;
  int percent = 0;        ///< This is its share of that CPU's time.
  std::string process{};  ///< It is empty if the system does not show the name.

  bool operator==(const Intruder&) const = default;
};

/// Where the costs of a run's predictions come from.
enum class CostSource : std::uint8_t {
  builtin,        ///< The run was too short to calibrate.
  calibrated,     ///< The operations were timed during the run.
  with_crowding,  ///< So was how much two busy cores slow each other.
};

/// One run. Sample i of every measured row comes from round i, which is what pairs them.
struct Results {
  Environment environment{};
  std::string date{};  ///< The start of the run: ISO 8601, UTC.
  std::uint64_t seed = 0;
  bool interrupted = false;
  std::vector<Row> rows;
  std::string baseline{};  ///< The set that all speed-ups are over; empty for each row's natural one.
  double seconds = 0;      ///< They run from the first round to the end of the last.
  double precision = 0;    ///< The margin that was asked for, such as 0.02; 0 if none was.
  double slow_thread = 1;  ///< The second thread of each team was made to take this many times as long.
  CostSource costs = CostSource::with_crowding;
  double simulated_crossing_ns = 0;  ///< That of the calibrated costs; 0 if it is not known.
  Samples yardstick_ns{};  ///< A fixed loop, timed in each round, which tells the machine's own speed.
  std::vector<Intruder> intruders{};
  std::vector<std::string> notices{};  ///< How the run fell short of what was asked.

  [[nodiscard]] Job job() const { return rows.empty() ? Job::exchange : rows[0].contestant.job; }
  [[nodiscard]] std::size_t rounds() const;
  [[nodiscard]] bool has_batches() const;
  /// Whether its tables show the degrees of its sets. The times of single operations depend on none.
  [[nodiscard]] bool shows_degrees() const;
  bool operator==(const Results&) const = default;
};

}  // namespace esidh::bench
