#pragma once

#include <algorithm>
#include <array>

#include "core/fp_asm/lanes/digits.hpp"
#include "core/fp_asm/prices.hpp"

namespace esidh::fp_asm::lanes {

/// How a stage lays its products of Fp2 into the lanes.
enum class Layout {
  spread,          ///< A product takes four lanes and a square two. The stage has one product in Fp.
  paired,          ///< Each takes two lanes. The stage has two products in Fp, and one reduction.
  single,          ///< Each takes one lane. The stage has Karatsuba's three products, and two reductions.
  single_squares,  ///< A square takes one lane. The stage has two products and two reductions.
};

/// It is more than any width for what the layout cannot take.
constexpr int lanes_taken(Layout layout, bool is_square) {
  if (layout == Layout::spread) return is_square ? 2 : 4;
  if (layout == Layout::paired) return 2;
  return layout == Layout::single || is_square ? 1 : most_lanes + 1;
}

/// What the steps of a formula take for one prime, in picoseconds.
struct StagePrices {
  std::int64_t wide;       ///< A double-width product.
  std::int64_t reduction;  ///< Montgomery's reduction of one.
  std::int64_t pass;       ///< Waiting for the step before a pass over the digits.
  std::int64_t layer;      ///< One layer of a pass.
  std::int64_t lowering;   ///< Lowering the bound of a row.
  std::int64_t fold;       ///< Bringing together the four lanes of spread products.

  /// The price of a stage with operands of the usual length.
  [[nodiscard]] std::int64_t of(Layout layout) const {
    switch (layout) {
      case Layout::spread: return wide + reduction + pass + 6 * layer;
      case Layout::paired: return 2 * wide + reduction + pass + 8 * layer;
      case Layout::single: return 3 * wide + 2 * reduction + pass + 18 * layer;
      default: return 2 * wide + 2 * reduction + pass + 10 * layer;
    }
  }

  /// What the choice of a back end goes by: stages of two lanes for each product.
  [[nodiscard]] Prices typical(const Digits& digits, int width) const {
    return {.mul = 2 * of(Layout::paired) / width,
            .sqr = 2 * of(Layout::spread) / width,
            .from_table = std::int64_t{4000} * digits.count};
  }
};

/// What the pieces of those steps take, in picoseconds. They are fitted to `esidh bench --operations`.
struct DigitPrices {
  std::int64_t product;  ///< One digit times one digit, added in.
  std::int64_t pass;
  // The others are for each digit.
  std::int64_t column;    ///< The rest of a reduction.
  std::int64_t quotient;  ///< Waiting for the quotient, where it comes one digit at a time.
  std::int64_t layer;
  std::int64_t lowering;
  /// Whether the difference of two lanes of a product has to be lowered.
  bool lowers_folds;

  [[nodiscard]] StagePrices for_digits(const Digits& digits) const {
    const std::int64_t n = digits.count;
    const std::int64_t waiting = digits.zero_digits < 4 ? quotient / std::max(digits.zero_digits, 1) : 0;
    return {.wide = product * n * n,
            .reduction = product * digits.reduction_products() + (column + waiting) * n,
            .pass = pass,
            .layer = layer * n,
            .lowering = lowering * n,
            .fold = 2 * layer * n + (lowers_folds ? lowering * n + pass / 2 : 0)};
  }
};

}  // namespace esidh::fp_asm::lanes
