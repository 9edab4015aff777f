#pragma once

#include <optional>
#include <string>
#include <vector>

#include "primes/forecaster.hpp"
#include "primes/search.hpp"

namespace esidh::primes {

/// A prime that a search found, with the reasons for its place.
struct Proposal {
  Candidate candidate;
  int limb_products = 0;   ///< Ranking takes it from WordShape.
  int alice_exponent = 0;  ///< It is 0 if no exchange runs on the prime.
  int shortfall = 0;       ///< The bits by which it misses the degree at which the primes are compared.
  Variant variant = Variant::automatic;
  double predicted_ms = 0;  ///< A full exchange is simulated with the built-in costs. It is 0 if none runs.
  bool has_full_plans = false;  ///< Otherwise the prediction is from quick ones.
};

struct Ranking {
  /// At most so many primes get full plans, and those that tie with the last of them.
  static constexpr std::size_t most_finalists = 24;

  /// The places that are worth settling for a user who wants only so many rows.
  static std::size_t places_for(std::size_t rows, int cores);

  std::size_t places = most_finalists;  ///< So many first places are settled by full plans.
  std::string build{};                  ///< It names the program, since another might plan differently.
};

/// The exponent of Alice's degree, if the user or a level has fixed it. Throws Error if the level is unknown.
std::optional<int> fixed_exponent(const Search& search);

/// The primes of a search in its own order, with nothing predicted. Unless it is fixed, Alice's degree is the
/// one that balances Bob's.
std::vector<Proposal> unranked(const Search& search);

/// The words after `esidh params make` that give exactly the proposal's set. There are none if no exchange
/// runs.
std::vector<std::string> make_words(const Space& space, const Proposal& proposal);

/// Drops the search's forecasts unless they are for this ranking on this kind of CPU, and says whether any
/// went.
bool drop_foreign_forecasts(Search& search, const Ranking& ranking, int cores);

/// Gives Alice one degree in all primes, and puts the fastest exchange first. Primes that fall short of that
/// degree follow, and then those that run no exchange, by the cost of their multiplication.
///
/// It adds to the search's forecasts, after dropping foreign ones. The order does
/// not depend on how many there were. After an interruption the list is empty.
std::vector<Proposal> ranked(Search& search, const Ranking& ranking, Forecaster& forecaster,
                             const Watcher& watcher);

}  // namespace esidh::primes
