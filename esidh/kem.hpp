#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "esidh/context.hpp"
#include "esidh/export.hpp"

namespace esidh {

/// SIKE's key encapsulation on a context's parameter set, SIDH or eSIDH. The key's owner is Bob.
///
/// It computes in the context, which must outlive it and stay where it is. Every call throws Error on bad
/// input.
class ESIDH_API Kem {
 public:
  /// In bytes.
  struct Sizes {
    std::size_t public_key;
    std::size_t secret_key;
    std::size_t ciphertext;
    std::size_t shared;  ///< Also that of the message and of the rejection secret.

    bool operator==(const Sizes&) const = default;
  };

  struct KeyPair {
    Bytes public_key;
    Secret secret_key;  ///< The rejection secret, Bob's secret and the public key, end to end.
  };

  struct Encapsulation {
    Bytes ciphertext;
    Secret shared;
  };

  /// Fills its argument with random bytes. An empty one stands for the system's generator.
  using Random = std::function<void(std::span<std::uint8_t>)>;

  /// False for a set whose secrets follow rules of their own: CLN16's design, and a hybrid with ECDH.
  static bool supports(const Parameters& parameters);
  static Sizes sizes_for(const Parameters& parameters);

  explicit Kem(Context& context);

  [[nodiscard]] const Sizes& sizes() const { return sizes_; }

  /// Draws twice, as SIKE does: the rejection secret, then Bob's.
  KeyPair keygen(const Random& random = {});
  /// Draws once. Checks the key as Context::derive() does.
  Encapsulation encapsulate(std::span<const std::uint8_t> public_key, const Random& random = {});
  /// Validates the secret key first, unless it is the one that was made or validated last, or the context's
  /// option `validate` is off. A false ciphertext of the right length is no error: it gives a secret that its
  /// sender cannot know.
  Secret decapsulate(std::span<const std::uint8_t> secret_key, std::span<const std::uint8_t> ciphertext);

  /// Throws Error unless the public key inside it is that of its secret. Implicit rejection would hide that.
  void validate_secret_key(std::span<const std::uint8_t> secret_key);

 private:
  Context* context_;
  Sizes sizes_;
  int alice_bits_;
  int bob_bits_;
};

}  // namespace esidh
