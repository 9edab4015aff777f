#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "esidh/error.hpp"
#include "esidh/kem.hpp"

namespace esidh::bench {

/// What a contestant of measure_kem() runs. The calls are those of Kem, and throw Error as they do.
class KemImplementation {
 public:
  using Input = std::span<const std::uint8_t>;

  virtual ~KemImplementation() = default;

  virtual Kem::KeyPair keygen() = 0;
  virtual Kem::Encapsulation encapsulate(Input public_key) = 0;
  virtual Secret decapsulate(Input secret_key, Input ciphertext) = 0;
  /// Null for a peer.
  [[nodiscard]] virtual const Context* context() const { return nullptr; }
};

/// Whether the secret key is consistent, and holds this public key.
inline bool is_key_pair(Kem& kem, const Kem::KeyPair& keys) {
  try {
    kem.validate_secret_key(keys.secret_key.bytes());
  } catch (const Error&) {
    return false;
  }
  return std::ranges::equal(keys.public_key, keys.secret_key.bytes().last(kem.sizes().public_key));
}

}  // namespace esidh::bench
