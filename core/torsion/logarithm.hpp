#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/torsion/unit_circle.hpp"

namespace esidh::core {

/// Discrete logarithms in the subgroup of the circle that has a prime-power order, by Pohlig and Hellman's
/// method on windows of several digits. For public data. Immutable.
///
/// The windows are the leaves of a strategy tree, as the steps of an isogeny are: raising to the windows'
/// radix takes the place of multiplying, and taking a known window out, by one product with a table's entry,
/// that of evaluating.
class Logarithm {
 public:
  /// What one logarithm executes.
  struct Counts {
    int products = 0;
    int powers = 0;  ///< Each raises to the prime.
  };

  /// The digits in a window, unless the order has fewer, and the number of windows.
  static int width_for(PrimePower order);
  static int windows_for(PrimePower order) { return (order.exponent - 1) / width_for(order) + 1; }

  /// `strategy` is for windows_for(order) leaves, in SIKE's list notation.
  Logarithm(const UnitCircle& circle, PrimePower order, std::vector<int> strategy);

  /// The base: the first element of that order among the powers ((n - i)/(n + i))^((p + 1)/order).
  [[nodiscard]] const Fp2& generator() const { return generator_; }
  /// Gives the logarithm, or nothing if z is no power of the generator.
  [[nodiscard]] std::optional<mpz_class> of_var(const Fp2& z, Counts* counts = nullptr) const {
    return of_var({&z, 1}, counts).front();
  }
  /// The same for several, which take the same steps and so share the lanes.
  [[nodiscard]] std::vector<std::optional<mpz_class>> of_var(std::span<const Fp2> zs,
                                                             Counts* counts = nullptr) const;
  [[nodiscard]] std::size_t table_elements() const { return table_.size() / size_; }

 private:
  struct Search;

  [[nodiscard]] const Limb* entry(int row, int digit) const {
    return &table_[(row * radix_ + digit) * size_];
  }
  [[nodiscard]] std::optional<int> digit_of_var(const Limb* leaf) const;
  void solve_var(Search& search, std::span<Limb> zs, int height, int leaves) const;

  const UnitCircle& circle_;
  PrimePower window_;
  int windows_;
  int radix_;
  /// The lowest window is short where the width does not divide the exponent. We find the logarithm times
  /// this.
  int padding_;
  std::size_t size_;  ///< An entry has this many limbs.
  std::vector<int> strategy_;
  Fp2 generator_;
  std::vector<Limb> table_;        ///< Row r, digit d: the generator to the power -d radix^r / padding.
  std::vector<Limb> leaf_values_;  ///< The inverses of the last row, as plain elements.
  std::vector<std::pair<Limb, int>> leaves_;  ///< That row's digits, sorted by the low limbs of those.
};

}  // namespace esidh::core
