#pragma once

#include "esidh/detail/operations.hpp"
#include "strategies/cost_model.hpp"

namespace esidh::detail {

/// The limb-by-limb products in one operation of Fp2, reduction included.
struct WordProducts {
  strategies::Time mul;
  strategies::Time sqr;
};
WordProducts word_products(const fp_asm::Modulus& modulus);

/// Costs in picoseconds for any prime, without measuring: what each formula executes, priced by a model of
/// the kernels on one machine. Plans made from them are the same everywhere.
strategies::CostModel builtin_costs(const Operations& operations, Backend backend);
/// For the back end that the operations have.
inline strategies::CostModel builtin_costs(const Operations& operations) {
  return builtin_costs(operations, operations.backend());
}

}  // namespace esidh::detail
