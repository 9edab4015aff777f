#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/peers/peer.hpp"
#include "bench/predict/selection.hpp"
#include "bench/results/job.hpp"
#include "bench/results/observer.hpp"
#include "esidh/options.hpp"
#include "esidh/parameters.hpp"

namespace esidh::bench {

/// One isogeny on y^2 = x^3 + 6x^2 + x or, in dimension two, from a product with y^2 = x^3 + x.
struct ChainRequest {
  std::string prime{};
  std::string degree{};  ///< Default: the part of p + 1 whose primes are at most 127.
  int points = 3;
  protocol::ChainShape shape{};
};

/// What to measure: every combination of the lists, and the peers. An empty list means its default.
struct Request {
  static constexpr int max_rounds = 10'000;

  Job job = Job::exchange;
  std::vector<Parameters> sets{};     ///< Default: the peers' sets, or else p751, p765, p434 and p443.
  std::vector<Variant> variants{};    ///< Default: all that fit. A set that none fits gets `automatic`.
  OwnVariants own_variants{};         ///< They belong to the same list.
  std::vector<Schedule> schedules{};  ///< Default: `graph`.
  std::vector<Backend> backends{};    ///< Default: `automatic`.
  std::vector<Model> models{};        ///< Default: `montgomery`.
  std::vector<int> cores{};           ///< Default: default_core_counts(), as far as the budget allows.
  /// One on several cores runs where our team of that size does, and is left out if there is none.
  std::vector<PeerRequest> peers{};
  std::vector<bool> compressions{};  ///< Default: no compression. Peers take the first.
  bool throughput = false;           ///< Our rows run batches, and their times are per exchange.
  bool fallback = false;             ///< Each series of ours is also run with teams that may fall back.
  /// Each gets rows of its own, beside those without any. None of them has a variant.
  std::vector<protocol::Overrides> overrides{};
  ChainRequest chain{};
  std::vector<std::string> operations{};  ///< Names of OperationRig. Default: all.

  bool baseline_is_first_set = false;  ///< Speed-ups are over it, whatever the sizes.
  double slow_thread = 1;  ///< The second thread of each team takes this many times as long, on purpose.

  /// The run ends at whichever limit comes first, but not before it has one round.
  int rounds = max_rounds;
  std::optional<Seconds> budget{};  ///< It limits only the rounds. Opening and planning come before it.
  double precision = 0;             ///< The margin that is narrow enough for every ratio, such as 0.02.
  std::uint64_t seed = 1;           ///< It decides the order of the contestants.
};

}  // namespace esidh::bench
