#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "esidh/error.hpp"
#include "esidh/kem.hpp"

namespace esidh::bench {

/// What a contestant in a run of SIKE runs. The calls are those of Kem, and throw Error as they do.
class KemImplementation {
 public:
  using Input = std::span<const std::uint8_t>;

  virtual ~KemImplementation() = default;

  virtual Kem::KeyPair keygen() = 0;
  virtual Kem::Encapsulation encapsulate(Input public_key) = 0;
  virtual Secret decapsulate(Input secret_key, Input ciphertext) = 0;
  /// A peer has no context, and gives null.
  [[nodiscard]] virtual const Context* context() const { return nullptr; }
};

/// This library. With `validates`, decapsulation first validates the key in the ciphertext.
class OwnKem final : public KemImplementation {
 public:
  explicit OwnKem(Context context, bool validates = false)
      : context_(std::move(context)), kem_(context_), validates_(validates) {}
  OwnKem(const OwnKem&) = delete;
  OwnKem& operator=(const OwnKem&) = delete;

  Kem::KeyPair keygen() override { return kem_.keygen(); }
  Kem::Encapsulation encapsulate(Input public_key) override { return kem_.encapsulate(public_key); }
  Secret decapsulate(Input secret_key, Input ciphertext) override {
    if (validates_) context_.validate(Role::alice, ciphertext.first(kem_.sizes().public_key));
    return kem_.decapsulate(secret_key, ciphertext);
  }
  [[nodiscard]] const Context* context() const override { return &context_; }

  /// Whether the secret key is consistent, and holds this public key.
  bool accepts(const Kem::KeyPair& keys) {
    try {
      kem_.validate_secret_key(keys.secret_key.bytes());
    } catch (const Error&) {
      return false;
    }
    return std::ranges::equal(keys.public_key, keys.secret_key.bytes().last(kem_.sizes().public_key));
  }

 private:
  Context context_;
  Kem kem_;
  bool validates_;
};

}  // namespace esidh::bench
