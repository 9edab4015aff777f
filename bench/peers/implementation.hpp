#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "esidh/context.hpp"

namespace esidh::bench {

/// What a contestant runs. The calls are those of Context, and throw Error as they do.
class Implementation {
 public:
  using Input = std::span<const std::uint8_t>;
  using Output = std::span<std::uint8_t>;

  virtual ~Implementation() = default;

  virtual void keygen(Role role, Input secret, Output public_key) = 0;
  virtual void derive(Role role, Input secret, Input peer_key, Output shared) = 0;
  /// A peer has no context, and gives null.
  [[nodiscard]] virtual const Context* context() const { return nullptr; }
};

/// This library. With a batch, each argument has that many items; one that fails is all zeros, and so is
/// found wrong.
class OwnImplementation final : public Implementation {
 public:
  explicit OwnImplementation(Context context, int batch = 0) : context_(std::move(context)), batch_(batch) {}

  void keygen(Role role, Input secret, Output public_key) override {
    if (batch_ == 0) return context_.keygen(role, secret, public_key);
    static_cast<void>(context_.keygen_batch(role, batch_, secret, public_key));
  }
  void derive(Role role, Input secret, Input peer_key, Output shared) override {
    if (batch_ == 0) return context_.derive(role, secret, peer_key, shared);
    static_cast<void>(context_.derive_batch(role, batch_, secret, peer_key, shared));
  }
  [[nodiscard]] const Context* context() const override { return &context_; }

 private:
  Context context_;
  std::size_t batch_;
};

}  // namespace esidh::bench
