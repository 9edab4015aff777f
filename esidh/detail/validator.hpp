#pragma once

#include "core/multiplier.hpp"
#include "core/parameter_set.hpp"
#include "esidh/detail/public_key.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// The full check of a public key: section 9 of CLN16, at each prime of the degree. Nearly all of its time is
/// in three independent multiplications, which the team shares.
class Validator {
 public:
  Validator(const core::ParameterSet& set, const core::Multiplier& multiplier)
      : set_(set), multiplier_(multiplier) {}

  /// Throws Error unless the key is a basis of the other party's torsion on a supersingular curve. Returns
  /// the threads that took part.
  int validate(const PublicKey& key, parallel::Team& team) const;

 private:
  const core::ParameterSet& set_;
  const core::Multiplier& multiplier_;
};

/// CLN16 refuses such a key, but honest secrets give it too.
bool is_over_base_field_var(const PublicKey& key);

}  // namespace esidh::detail
