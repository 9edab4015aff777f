#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "bench/results/environment.hpp"

namespace esidh::bench {

/// The phases of a full exchange, in the order in which they run. They index a PerPhase.
enum Phase : std::uint8_t { alice_keygen, bob_keygen, alice_derive, bob_derive };

template <class T>
using PerPhase = std::array<T, 4>;

inline constexpr PerPhase<Phase> phases = {alice_keygen, bob_keygen, alice_derive, bob_derive};
inline constexpr PerPhase<std::string_view> phase_names = {"alice_keygen", "bob_keygen", "alice_derive",
                                                           "bob_derive"};

/// What is timed: this library under one choice of options, or a peer library. Options are held by
/// name, so that results from a version with more of them can be read.
struct Contestant {
  std::string params;
  int prime_bits = 0;
  bool extended = false;  ///< An eSIDH set: Bob's degree has two primes.

  // This library only.
  std::string variant{};
  std::string schedule{};
  std::string backend{};
  int cores = 0;

  // A peer only.
  std::string peer{};           ///< The library's file name, without its directory.
  bool own_bob_layout = false;  ///< It lays Bob's secret out otherwise, so his key is only validated.

  std::string model = "montgomery";  ///< Also of a peer, and of a stored row that names none.
  bool compressed = false;
  int batch = 0;  ///< The exchanges that a sample runs at once, and is divided by; 0 without batches.

  [[nodiscard]] bool is_peer() const { return !peer.empty(); }
  /// A compressed peer has a format and bases of its own, so its outputs can only be held against each other.
  [[nodiscard]] bool is_unchecked() const { return is_peer() && compressed; }
  bool operator==(const Contestant&) const = default;
};

/// Such as "p765 crt (graph, adx) on 2 cores" or "libsidh.so on p751". Another model than
/// Montgomery's is named after the back end.
std::string describe(const Contestant& contestant);

/// Whether the peer is on our set, or on the SIDH set that our eSIDH set is sized to match.
bool are_rivals(const Contestant& ours, const Contestant& peer);

struct Row {
  Contestant contestant;
  int threads = 0;            ///< The fewest threads that a timed phase used; 0 where unknown.
  std::int64_t setup_ns = 0;  ///< Opening the context; 0 for a peer.
  /// Wall-clock times, one for each round. None if the row has more cores than the machine.
  PerPhase<std::vector<std::int64_t>> samples_ns{};
  /// Simulated, with costs calibrated during the run. 0 for a peer.
  PerPhase<std::int64_t> predicted_ns{};

  [[nodiscard]] std::size_t rounds() const { return samples_ns[0].size(); }
  [[nodiscard]] bool measured() const { return rounds() > 0; }
  /// Whether it was measured with a thread for each of its cores.
  [[nodiscard]] bool ran_as_asked() const { return measured() && threads == contestant.cores; }
  /// The four phases' sum, for each round.
  [[nodiscard]] std::vector<std::int64_t> totals_ns() const;
  [[nodiscard]] bool predicted() const { return predicted_ns[0] > 0; }
  [[nodiscard]] std::int64_t predicted_total_ns() const {
    return std::accumulate(predicted_ns.begin(), predicted_ns.end(), std::int64_t{0});
  }
  bool operator==(const Row&) const = default;
};

/// One run. Sample i of every measured row comes from round i, which is what pairs them.
struct Results {
  Environment environment;
  std::string date;  ///< The start of the run: ISO 8601, UTC.
  std::uint64_t seed = 0;
  bool interrupted = false;
  std::vector<Row> rows;
  std::string baseline{};  ///< The set that all speed-ups are over; empty for each row's natural one.

  [[nodiscard]] std::size_t rounds() const;
  [[nodiscard]] bool has_batches() const;
  bool operator==(const Results&) const = default;
};

}  // namespace esidh::bench
