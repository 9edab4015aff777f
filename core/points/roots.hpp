#pragma once

#include <array>
#include <vector>

#include "core/points/square_roots.hpp"

namespace esidh::core {

/// Finds the roots in Fp2 of polynomials up to the cubic, such as the x of a curve's points of order 2.
class RootFinder {
 public:
  /// The coefficients of 1, t and t^2. As a modulus, they stand for the monic cubic that ends in them.
  template <class F>
  using Residue = std::array<F, 3>;

  explicit RootFinder(const Field& field);

  /// The roots, each once, of f[0] + f[1] x + f[2] x^2 + f[3] x^3. Any coefficient may be 0, but not all.
  [[nodiscard]] std::vector<Fp2> roots_var(const std::array<Fp2, 4>& f) const;
  [[nodiscard]] const SquareRoots& square_roots() const { return square_roots_; }

 private:
  [[nodiscard]] std::vector<Fp2> quadratic_roots_var(const Residue<Fp2>& f) const;
  [[nodiscard]] Residue<Fp2> power_of_t_var(const mpz_class& exponent, const Residue<Fp2>& modulus) const;
  [[nodiscard]] Residue<Fp2> character_of_t(const Residue<Fp2>& modulus) const;
  [[nodiscard]] std::vector<Fp2> cubic_roots_var(const Residue<Fp2>& cubic) const;

  SquareRoots square_roots_;
  std::array<Program, 2> steps_;  ///< For each bit of an exponent: g^2 for a 0, and g^2 t for a 1.
};

}  // namespace esidh::core
