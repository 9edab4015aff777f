#pragma once

#include <vector>

#include "core/fp_asm/lanes/prices.hpp"

namespace esidh::fp_asm::lanes {

/// A product or a square in Fp2.
struct Product {
  bool is_square;
  std::vector<int> reads;  ///< These are the earlier products that its operands depend on.
  int place;               ///< Its place in its own formula, which runs of one formula have in common.
  /// Products have the same number here if nothing but one sum reads them. That sum has this one with `sign`.
  int sum = 0;
  int sign = 1;
};

/// The products of one stage, in ascending order. None of them reads another.
struct Bundle {
  Layout layout;
  std::vector<int> members;
  /// Unless it is empty, each member shares its reduction with the product at its place here.
  std::vector<int> addends{};
};

/// Deals the products into the stages that are cheapest in all, as far as a short search can tell.
std::vector<Bundle> bundled(const std::vector<Product>& products, int width, const StagePrices& prices);

/// Joins two stages of the single layout wherever each lane's two products go into one sum.
std::vector<Bundle> with_shared_reductions(std::vector<Bundle> bundles, const std::vector<Product>& products);

}  // namespace esidh::fp_asm::lanes
