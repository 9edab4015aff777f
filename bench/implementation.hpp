#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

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
  /// By the last call; 0 where that cannot be known.
  [[nodiscard]] virtual int threads_used() const { return 0; }
  [[nodiscard]] virtual std::vector<std::string> notices() const { return {}; }
};

/// This library.
class OwnImplementation final : public Implementation {
 public:
  explicit OwnImplementation(Context context) : context_(std::move(context)) {}

  void keygen(Role role, Input secret, Output public_key) override {
    context_.keygen(role, secret, public_key);
  }
  void derive(Role role, Input secret, Input peer_key, Output shared) override {
    context_.derive(role, secret, peer_key, shared);
  }
  [[nodiscard]] int threads_used() const override { return context_.threads_used(); }
  [[nodiscard]] std::vector<std::string> notices() const override { return context_.notices(); }

 private:
  Context context_;
};

}  // namespace esidh::bench
