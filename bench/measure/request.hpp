#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "esidh/options.hpp"
#include "esidh/parameters.hpp"

namespace esidh::bench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// Every sample follows this much untimed work by the same contestant, which wakes its workers, refills
/// the caches, and outlasts the few milliseconds for which libgomp's idle workers spin.
inline constexpr auto warm_up_time = std::chrono::milliseconds(10);

/// What to measure: every combination of the lists, and the peers. An empty list means its default.
struct Request {
  static constexpr int max_rounds = 10'000;

  std::vector<Parameters> sets{};     ///< Default: the peers' sets, or else p751, p765, p434 and p443.
  std::vector<Variant> variants{};    ///< Default: all that fit. A set that none fits gets `automatic`.
  std::vector<Schedule> schedules{};  ///< Default: `graph`.
  std::vector<Backend> backends{};    ///< Default: `automatic`.
  std::vector<Model> models{};        ///< Default: `montgomery`.
  std::vector<int> cores{};           ///< Default: default_core_counts(), as far as the budget allows.
  std::vector<std::string> peers{};   ///< Paths of shared libraries; see load_peers().
  bool compress = false;              ///< In every contestant, peers included.
  bool throughput = false;            ///< Our rows run batches, and their times are per exchange.
  bool papers_kernels = false;  ///< Rows with the per-curve schedule have no lanes, like the papers' code.

  bool baseline_is_first_set = false;  ///< Speed-ups are over it, whatever the sizes.

  /// The run ends at whichever limit comes first, but not before it has one round.
  int rounds = max_rounds;
  std::optional<Seconds> budget{};  ///< Set-up included.
  std::uint64_t seed = 1;           ///< For the order of the contestants and for the bootstrap.
};

/// How a run talks to whoever started it. None of these is called while a sample is being timed.
struct Observer {
  std::function<void(const std::string& line)> notice = [](const std::string&) {};
  std::function<void(std::string_view stage, double fraction)> progress = [](std::string_view, double) {};
  /// Once this is true, the run ends and keeps the rounds that are complete.
  std::function<bool()> interrupted = [] { return false; };
};

}  // namespace esidh::bench
