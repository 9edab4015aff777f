#pragma once

#include <vector>

#include "core/fp_asm/lanes/prices.hpp"

namespace esidh::fp_asm::lanes {

/// A product or a square in Fp2.
struct Product {
  bool is_square;
  std::vector<int> reads;  ///< These are the earlier products that its operands depend on.
  int place;               ///< Its place in its own formula, which runs of one formula have in common.
};

/// The products of one stage, in ascending order. None of them reads another.
struct Bundle {
  Layout layout;
  std::vector<int> members;
};

/// Deals the products into the stages that are cheapest in all, as far as a short search can tell.
std::vector<Bundle> bundled(const std::vector<Product>& products, int width, const StagePrices& prices);

}  // namespace esidh::fp_asm::lanes
