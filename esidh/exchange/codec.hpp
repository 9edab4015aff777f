#pragma once

#include <optional>

#include "core/torsion/parameter_set.hpp"
#include "engine/run.hpp"
#include "esidh/compression/compression.hpp"
#include "esidh/keys/ecdh_curve.hpp"
#include "esidh/keys/party.hpp"
#include "esidh/keys/validator.hpp"

namespace esidh::detail {

/// Turns a key's bytes into a plan's inputs, and its outputs into bytes, for one set with or without
/// compression. It is immutable, so threads share it. Its calls throw Error.
class Codec {
 public:
  using Input = std::span<const std::uint8_t>;
  using Output = std::span<std::uint8_t>;

  /// What a phase takes from the other party. A key generation takes nothing.
  struct Peer {
    std::optional<PublicKey> key{};
    std::optional<core::Fp> ecdh_x{};
    /// With a compressed key, the secret must be taken through this.
    std::optional<core::SecretFraction> fraction{};
    std::span<const core::XPoint<core::Fp2>> side_points{};
  };

  /// Keys are compressed if there is a multiplier. Keeps references to its arguments.
  Codec(const core::ParameterSet& set, const core::Field& field, const core::Multiplier* multiplier);

  /// What a hybrid adds to the end of a key and of a shared secret.
  [[nodiscard]] std::size_t ecdh_size() const { return ecdh_ ? field_.bytes() : 0; }
  [[nodiscard]] std::size_t plain_size() const {
    return 2 * field_.bytes() * protocol::public_key_elements + ecdh_size();
  }
  [[nodiscard]] std::size_t key_size(Role owner) const {
    return compression_ ? compression_->key_size(owner) + ecdh_size() : plain_size();
  }
  [[nodiscard]] std::size_t shared_size() const { return 2 * field_.bytes() + ecdh_size(); }

  /// Checks the key in full if there is a validator, and else only its length, its range and that it is not
  /// degenerate. A full check may end only in confirm_peer(). Keys that wait for that at once have different
  /// items.
  [[nodiscard]] Peer read_peer(Role owner, Input key, parallel::Team& team, Validator* validator,
                               int item = 0) const;
  /// This comes after the agreement on a key that read_peer() has read, and before any use of its outputs.
  void confirm_peer(Role owner, Input key, parallel::Team& team, Validator* validator, const engine::Run& run,
                    int item = 0) const;
  /// Without a key, ECDH multiplies the set's own point.
  [[nodiscard]] Peer read_ecdh_peer(std::optional<Input> key) const;
  /// The result points into both arguments.
  [[nodiscard]] engine::Inputs inputs(const Party::Loaded& party, const Peer& peer) const;

  void write_key(Output out, const engine::Run& run, Role owner, parallel::Team& team) const;
  void write_shared(Output out, const engine::Run& run) const { write_elements(out, run, 1); }
  void write_ecdh(Output out, const engine::Run& run) const { write_elements(out, run, 0); }

  [[nodiscard]] PublicKey plain_key(Role owner, Input key) const;
  /// An uncompressed key that is valid exactly if this one is.
  [[nodiscard]] PublicKey key_to_validate(Role owner, Input key, parallel::Team& team) const;
  /// Converts a valid, uncompressed key.
  void compress(Output out, Role owner, Input plain, parallel::Team& team) const;

 private:
  /// Writes this many elements of the first output, and then a hybrid's x.
  void write_elements(Output out, const engine::Run& run, int elements) const;
  /// Reads the SIDH part of an uncompressed key.
  [[nodiscard]] PublicKey decoded(Role owner, Input bytes) const;
  /// Checks a key's length, and splits off the x of ECDH.
  [[nodiscard]] std::pair<Input, std::optional<core::Fp>> split(Role owner, Input key,
                                                                std::size_t size) const;

  const core::ParameterSet& set_;
  const core::Field& field_;
  std::optional<Compression> compression_;
  std::optional<EcdhCurve> ecdh_;
};

}  // namespace esidh::detail
