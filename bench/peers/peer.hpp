#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bench/peers/implementation.hpp"
#include "esidh/parameters.hpp"

namespace esidh::bench {

/// Another library's code for one parameter set.
struct Peer {
  Parameters parameters;
  std::unique_ptr<Implementation> implementation;
  bool own_bob_layout = false;  ///< See Contestant.
  int batch = 0;                ///< It runs this many exchanges at once, or one at a time if this is 0.
};

/// Loads, and so runs, a shared library with PQCrypto-SIDH's EphemeralKeyGeneration_A/B and
/// EphemeralSecretAgreement_A/B, and finds which of the candidates it implements: by a suffix such as
/// _SIDHp434, or else by comparing a key with ours. A compressed one needs a suffix such as
/// _SIDHp434_Compressed. The library may also be a build of AVXSIKE. Throws Error if it implements none.
std::vector<Peer> load_peers(const std::string& path, const std::vector<Parameters>& candidates,
                             bool compressed = false);

/// Peers take a secret of Bob's below 2^floor(log2 of his degree). This is that exponent.
int peer_bob_secret_bits(const Parameters& parameters);

}  // namespace esidh::bench
