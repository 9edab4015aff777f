#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bench/peers/kem_implementation.hpp"

namespace esidh::bench {

struct KemPeer {
  Parameters parameters;
  std::unique_ptr<KemImplementation> implementation;
};

/// As load_peers(), for crypto_kem_keypair, crypto_kem_enc and crypto_kem_dec, plain or with a suffix such as
/// _SIKEp434. The candidates are `sets` and the built-in ones.
std::vector<KemPeer> load_kem_peers(const std::string& path, const std::vector<Parameters>& sets);

}  // namespace esidh::bench
