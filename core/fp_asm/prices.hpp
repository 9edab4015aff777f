#pragma once

#include <cstdint>

#include "core/fp_asm/modulus.hpp"

// Estimates of what the routines take. Plans are made from them, so that no measurement changes a plan.

namespace esidh::fp_asm {

/// No back end takes more products in one stage. This only sizes arrays.
inline constexpr int max_width = 16;

/// The picoseconds that a back end's routines take in Fp2, for one prime. All back ends share one scale,
/// that of an AMD Zen 3 or Zen 4 at about 3 GHz.
struct Prices {
  std::int64_t mul = 0;  ///< In lanes, a product and a square include their usual sums.
  std::int64_t sqr = 0;
  std::int64_t add = 0;
  std::int64_t reduce = 0;
  std::int64_t from_table = 0;  ///< Taking an element from a table into the working form.
};

/// The limb-by-limb products in one operation of Fp2, reduction included.
struct LimbProducts {
  std::int64_t mul;
  std::int64_t sqr;
  std::int64_t reduction;  ///< One reduction in Fp, of the two in each of those.
};
LimbProducts limb_products(const Modulus& modulus);

/// What the pieces of a scalar back end's routines take, in picoseconds.
struct LimbPrices {
  std::int64_t product;  ///< One limb times one limb, added in.
  std::int64_t mul;      ///< The rest of a multiplication, for each limb. The next three are likewise.
  std::int64_t sqr;
  std::int64_t add;
  std::int64_t reduce;
  std::int64_t call;

  [[nodiscard]] Prices for_prime(const mpz_class& p) const;
};

}  // namespace esidh::fp_asm
