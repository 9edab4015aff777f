#pragma once

#include <optional>

#include "esidh/parameters.hpp"
#include "primes/ranking.hpp"

namespace esidh::primes {

/// A prime with one odd prime in Bob's degree, and the space that gives its exponents their meaning.
struct SidhPrime {
  Space space;
  Proposal proposal;
};

/// The fastest prime 2^a 3^b f - 1 at the degrees of `best`, the first of a ranked search. Alice's degree is
/// the same. Bob's has at least as many bits, or at a level as many as the search asked of `best`. It has one
/// of the search's sizes, or else is a little longer.
///
/// If the search has one odd prime itself, it is `best`. There is none after an interruption, or if `best`
/// runs no exchange.
std::optional<SidhPrime> best_sidh(const Search& search, const Proposal& best, Forecaster& forecaster,
                                   const Watcher& watcher);

/// The eSIDH paper's set for a named level, or without a level the built-in eSIDH set whose prime is nearest
/// to this many bits. The paper has none for a level that is a number.
std::optional<Parameters> paper_set(const std::string& level, int bits);

}  // namespace esidh::primes
