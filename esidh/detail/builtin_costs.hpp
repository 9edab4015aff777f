#pragma once

#include "esidh/detail/operations.hpp"
#include "strategies/cost_model.hpp"

namespace esidh::detail {

/// The limb-by-limb products in one operation of Fp2, reduction included.
struct WordProducts {
  strategies::Time mul;
  strategies::Time sqr;
  strategies::Time reduction;  ///< One reduction in Fp, of the two in each of those.
};
WordProducts word_products(const fp_asm::Modulus& modulus);

/// Costs in picoseconds for any prime, without measuring: what each formula executes, priced by a model of
/// the kernels on one machine. Plans made from them are the same everywhere.
strategies::CostModel builtin_costs(const Operations& operations);

/// By the same model, what these operations in Fp2 cost on 64-bit limbs.
strategies::Time builtin_scalar_cost(const Operations& operations, const core::FieldCounts& counts);

/// By the same model, whether an exchange on this prime is clearly faster in lanes than on that back end.
bool lanes_are_faster(const mpz_class& prime, Backend scalar);

}  // namespace esidh::detail
