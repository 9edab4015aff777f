#pragma once

#include "core/curves/multiplier.hpp"
#include "core/torsion/basis_proof.hpp"
#include "esidh/keys/planned_validator.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// The full check of one party's public keys: section 9 of CLN16, at each prime of the degree. Nearly all of
/// its time is in three independent multiplications, which the team shares. A degree with many or large
/// primes takes a pairing in place of two of them.
class Validator {
 public:
  /// It serves a team of up to `threads`, and keeps a reference to the multiplier.
  Validator(const protocol::Setting& setting, Role owner, const core::Field& field,
            const core::Multiplier& multiplier, int threads);

  /// Throws Error unless the key is a basis of the other party's torsion on a supersingular curve, and else
  /// allocates nothing. Returns the threads that took part.
  int validate_var(const PublicKey& key, parallel::Team& team);

  /// It is there if the setting's agreements do the multiplications.
  std::optional<PlannedValidator> planned;

 private:
  /// Multiplies the curve's test points by p + 1, and these points by the check's surplus.
  int multiply_var(std::span<core::XPoint<core::Fp2>> points, parallel::Team& team);

  const core::Multiplier& multiplier_;
  core::BasisCheck check_;
  std::optional<core::BasisProof> proof_;
  core::StartCurve start_;
  std::vector<core::XPoint<core::Fp2>> tests_;  ///< It is empty if a basis proves the curve supersingular.
  std::array<core::XPoint<core::Fp2>, 2> points_;
  std::vector<core::Multiplier::Room> rooms_;  ///< Each thread has one.
};

/// Whether the j-invariant lies in Fp. CLN16 refuses such a key, but honest secrets give it too.
bool is_over_base_field_var(const PublicKey& key);

}  // namespace esidh::detail
