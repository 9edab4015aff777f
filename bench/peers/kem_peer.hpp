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

/// Does what load_peers() does, for crypto_kem_keypair, crypto_kem_enc and crypto_kem_dec, plain or with a
/// suffix such as _SIKEp434.
std::vector<KemPeer> load_kem_peers(const std::string& path, std::vector<Parameters> candidates);

/// Whether its decapsulation validates the key in a ciphertext, as PQCrypto-SIDH's does with PK_VALIDATION.
/// The shared secret is the same either way, so this goes by whether an invalid key ends it early.
bool validates_ciphertexts(KemPeer& peer);

}  // namespace esidh::bench
