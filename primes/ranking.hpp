#pragma once

#include <optional>
#include <string>
#include <vector>

#include "esidh/options.hpp"
#include "primes/search.hpp"

namespace esidh::primes {

/// A prime that a search found, with the reasons for its place.
struct Proposal {
  Candidate candidate;
  int limb_products = 0;   ///< Ranking takes it from WordShape.
  int alice_exponent = 0;  ///< It is 0 if no exchange runs on the prime.
  Variant variant = Variant::automatic;
  double predicted_ms = 0;  ///< A full exchange is simulated with the built-in costs. It is 0 if none runs.
};

struct Ranking {
  int cores = 1;
  std::optional<int> alice_exponent{};  ///< Default: what balances Bob's degree.
};

/// The primes of a search in its own order, each with Alice's degree but with nothing predicted.
std::vector<Proposal> unranked(const Search& search, const Ranking& ranking);

/// The words after `esidh params make` that give exactly the proposal's set. There are none if no exchange
/// runs.
std::vector<std::string> make_words(const Space& space, const Proposal& proposal);

/// Fastest exchange first. Primes that run no exchange follow, by the cost of their multiplication.
std::vector<Proposal> ranked(const Search& search, const Ranking& ranking, const Watcher& watcher);

}  // namespace esidh::primes
