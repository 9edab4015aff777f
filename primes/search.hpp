#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "esidh/options.hpp"
#include "primes/shard.hpp"
#include "primes/space.hpp"

namespace esidh::primes {

/// The simulated time of a full exchange, in the variant that is fastest.
struct Forecast {
  std::int64_t picoseconds = 0;  ///< It is 0 until it is known.
  Variant variant = Variant::automatic;
};

/// What a ranking has found out about one prime.
struct Forecasts {
  Forecast quick{};  ///< Its plans are the planner's first guesses.
  Forecast full{};   ///< Its plans are searched for, as those of a context are.
};

/// A search, finished or not: all that a checkpoint and a result hold.
struct Search {
  Space space;
  Shard shard{};
  std::uint64_t candidates = 0;  ///< It counts those of this shard.
  std::uint64_t tested = 0;      ///< The first this many of them.
  bool complete = false;
  std::vector<Candidate> primes{};      ///< Proved, in the order of the space.
  std::string level{};                  ///< The name of the level that fixes Alice's degree, if there is one.
  bool from_result = false;             ///< It was read from a finished result, not from a checkpoint.
  std::optional<int> alice_exponent{};  ///< The user has fixed it, whatever the level.
  std::vector<Forecasts> forecasts{};   ///< There is one for each prime, once a ranking has begun.
  std::string forecasts_for{};          ///< It names all that they depend on besides the primes.
};

struct Watcher {
  std::function<void(std::string_view stage, double fraction)> progress = [](std::string_view, double) {};
  /// After each batch, which takes a fraction of a second at usual sizes.
  std::function<void(const Search&)> advanced = [](const Search&) {};
  std::function<bool()> interrupted = [] { return false; };
};

/// Goes on from where `search` stands, on all the cores that the process may use, until it is complete or
/// interrupted. The shards of a space are consecutive runs of its cells, with about as many candidates each.
void advance(Search& search, const Watcher& watcher);

}  // namespace esidh::primes
