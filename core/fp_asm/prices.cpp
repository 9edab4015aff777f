#include "core/fp_asm/prices.hpp"

namespace esidh::fp_asm {

LimbProducts limb_products(const Modulus& modulus) {
  const std::int64_t n = modulus.limbs;
  const std::int64_t reduction = modulus.rows() * (n - modulus.zero_limbs);
  return {3 * n * n + 2 * reduction, 2 * n * n + 2 * reduction, reduction};
}

Prices LimbPrices::for_prime(const mpz_class& p) const {
  const Modulus modulus = shape_of_prime(p);
  const LimbProducts products = limb_products(modulus);
  const std::int64_t n = modulus.limbs;
  return {.mul = products.mul * product + n * mul + call,
          .sqr = products.sqr * product + n * sqr + call,
          .add = n * add + call,
          .reduce = n * reduce + call};
}

}  // namespace esidh::fp_asm
