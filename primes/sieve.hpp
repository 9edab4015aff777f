#pragma once

#include <vector>

#include "primes/space.hpp"

namespace esidh::primes {

/// Strikes out the candidates of a cell that have a small factor, without ever forming them.
///
/// q divides 2^a D f - 1 exactly if f = 1/(2^a D) mod q. The sieve keeps that residue for every small q, and
/// moves all of them from one cell to the next with a multiplication or two. One thread uses one sieve.
class Sieve {
 public:
  explicit Sieve(const Space& space);

  /// Appends the candidates that no small prime divides, or that are themselves that small.
  void sift(const Cell& cell, std::vector<Candidate>& survivors);

 private:
  /// Residues are whole numbers of either sign in doubles, which even the baseline instruction set
  /// vectorises.
  using Residues = std::vector<double>;

  void multiply(Residues& x, const Residues& by) const;
  void multiply(Residues& x, double by) const;
  void move(std::size_t base, int exponent);
  void strike(const Cell& cell);

  const Space& space_;
  Residues moduli_;
  Residues reciprocals_;
  std::vector<int> bases_;          ///< 2 and the space's primes.
  std::vector<Residues> inverses_;  ///< They are those of each base.
  std::vector<int> exponents_;      ///< Each base has one, in the cell that `targets_` is for.
  Residues targets_;
  Residues power_;
  std::vector<char> struck_;
};

}  // namespace esidh::primes
