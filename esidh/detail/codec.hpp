#pragma once

#include <optional>

#include "esidh/detail/bound_plan.hpp"
#include "esidh/detail/compression.hpp"
#include "esidh/detail/ecdh_curve.hpp"

namespace esidh::detail {

/// Between the bytes of keys and secrets and a plan's memory, for one set with or without compression.
/// Immutable, so threads share it. Its calls throw Error.
class Codec {
 public:
  using Input = std::span<const std::uint8_t>;
  using Output = std::span<std::uint8_t>;

  /// What a phase takes from the other party. A key generation takes nothing.
  struct Peer {
    std::optional<PublicKey> key{};
    std::optional<core::Fp> ecdh_x{};
  };

  /// Keeps references to its arguments.
  Codec(const core::ParameterSet& set, const core::Field& field, const core::Multiplier& multiplier,
        bool compress);

  /// What a hybrid adds to the end of a key and of a shared secret.
  [[nodiscard]] std::size_t ecdh_size() const { return ecdh_ ? field_.bytes() : 0; }
  [[nodiscard]] std::size_t plain_size() const {
    return 2 * field_.bytes() * public_key_elements + ecdh_size();
  }
  [[nodiscard]] std::size_t key_size(Role owner) const {
    return compression_ ? compression_->key_size(owner) + ecdh_size() : plain_size();
  }
  [[nodiscard]] std::size_t shared_size() const { return 2 * field_.bytes() + ecdh_size(); }

  /// Reads the other party's key, and loads the secret into the party as that key wants it.
  [[nodiscard]] Peer open_agreement(Party& party, Input secret, Input key, parallel::Team& team) const;
  [[nodiscard]] Peer open_ecdh(Party& party, Input secret, std::optional<Input> key) const;
  void load(BoundPlan& plan, const Party& party, const Peer& peer) const;
  /// An uncompressed key, a shared secret or the result of ECDH alone, as the size of `out` says.
  void write(Output out, const BoundPlan& plan) const;
  void write_key(Output out, const BoundPlan& plan, Role owner, parallel::Team& team) const;

  [[nodiscard]] PublicKey plain_key(Role owner, Input key) const;
  /// An uncompressed key that is valid exactly if this one is.
  [[nodiscard]] PublicKey key_to_validate(Role owner, Input key, parallel::Team& team) const;
  /// Of a valid, uncompressed key.
  void compress(Output out, Role owner, Input plain, parallel::Team& team) const;

 private:
  /// Checks a key's length, and splits off the x of ECDH.
  [[nodiscard]] std::pair<Input, std::optional<core::Fp>> split(Role owner, Input key,
                                                                std::size_t size) const;

  const core::Field& field_;
  std::optional<Compression> compression_;
  std::optional<EcdhCurve> ecdh_;
};

}  // namespace esidh::detail
