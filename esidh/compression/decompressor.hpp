#pragma once

#include "core/curves/multiplier.hpp"
#include "core/numbers/secret_fraction.hpp"
#include "core/torsion/descent.hpp"
#include "core/torsion/parameter_set.hpp"
#include "esidh/compression/compressed_key.hpp"
#include "esidh/keys/public_key.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// Reads the compressed keys of one party. Everything that it sees is public. Its calls throw Error.
class Decompressor {
 public:
  /// A key as an agreement takes it: the kernel for m is P + [fraction(m)]Q times the owner's degree.
  struct Unpacked {
    PublicKey key;
    core::SecretFraction fraction;
  };

  /// Keeps references to its arguments.
  Decompressor(const core::ParameterSet& set, Role owner, const CompressedLayout& layout,
               const core::Elligator& elligator, const core::Multiplier& multiplier);

  [[nodiscard]] Unpacked unpack_var(const CompressedKey& key, parallel::Team& team) const;
  /// An uncompressed key that is valid exactly if this one is. It has P and Q right in their lowest digits
  /// only.
  [[nodiscard]] PublicKey stand_in_var(const CompressedKey& key, parallel::Team& team) const;

 private:
  using Points = std::array<Coordinates, 2>;

  [[nodiscard]] core::Candidates candidates_var(const CompressedKey& key) const;
  [[nodiscard]] Points joined(const CompressedKey& key) const;
  [[nodiscard]] int find_basis_var(core::Candidates& candidates, parallel::Team& team) const;
  [[nodiscard]] PublicKey combined_var(core::Candidates& candidates, int pair, const Points& small,
                                       const core::Factored& times) const;

  Role owner_;
  core::Factored order_;
  mpz_class radical_ = 1;
  bool dependent_;         ///< P and Q may be dependent, as CLN16's points of even order are.
  core::Factored unused_;  ///< What p + 1 has besides the two degrees.
  const CompressedLayout& layout_;
  const core::Elligator& elligator_;
  const core::Multiplier& multiplier_;
};

}  // namespace esidh::detail
