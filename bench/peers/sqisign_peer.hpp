#pragma once

#include <memory>
#include <string>

#include "bench/peers/implementation.hpp"
#include "core/field/field.hpp"
#include "protocol/chain_setting.hpp"

namespace esidh::bench {

/// Opens ec_eval_even in a loaded build of SQIsign's reference code (tag nist-v2), whatever prefix its
/// symbols have. Gives null if the library has no such function. Throws Error if it has another prime, or if
/// the degree is no power of 2. The field must outlive the result.
std::unique_ptr<Implementation> open_sqisign_peer(void* library, const std::string& path,
                                                  const core::Field& field, const mpz_class& degree);
/// The same for theta_chain_compute_and_eval, which takes only pairs with a neutral component.
std::unique_ptr<Implementation> open_sqisign_product_peer(void* library, const std::string& path,
                                                          const core::Field& field,
                                                          const protocol::ChainSetting& chain);

}  // namespace esidh::bench
