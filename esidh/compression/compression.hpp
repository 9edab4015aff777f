#pragma once

#include <deque>

#include "esidh/compression/compressor.hpp"
#include "esidh/compression/decompressor.hpp"

namespace esidh::detail {

/// The tables and the two directions of compression for one parameter set. Its calls throw Error.
class Compression {
 public:
  using Input = std::span<const std::uint8_t>;

  /// Keeps references to its arguments.
  Compression(const core::ParameterSet& set, const core::Field& field, const core::Multiplier& multiplier,
              int elligator_size = core::Elligator::usual_size);

  [[nodiscard]] std::size_t key_size(Role owner) const { return of(owner).layout.size(); }
  /// The key must be valid.
  void compress_var(std::span<std::uint8_t> out, const PublicKey& key, parallel::Team& team) const;
  /// These take key_size() bytes; see Decompressor.
  [[nodiscard]] Decompressor::Unpacked unpack_var(Role owner, Input bytes, parallel::Team& team) const;
  [[nodiscard]] PublicKey stand_in_var(Role owner, Input bytes, parallel::Team& team) const;

 private:
  struct Side {
    Side(const Compression& shared, const core::ParameterSet& set, Role owner,
         const core::Multiplier& multiplier);

    CompressedLayout layout;
    Compressor compressor;
    Decompressor decompressor;
  };

  [[nodiscard]] const Side& of(Role owner) const { return sides_[owner == Role::alice ? 0 : 1]; }

  core::Elligator elligator_;
  core::UnitCircle circle_;
  std::deque<Side> sides_;
};

}  // namespace esidh::detail
