#pragma once

#include "core/curves/multiplier.hpp"
#include "core/torsion/parameter_set.hpp"
#include "esidh/keys/public_key.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// The full check of a public key: section 9 of CLN16, at each prime of the degree. Nearly all of its time is
/// in three independent multiplications, which the team shares.
///
/// Throws Error unless the key is a basis of the other party's torsion on a supersingular curve. Returns the
/// threads that took part.
int validate_key(const PublicKey& key, const core::ParameterSet& set, const core::Multiplier& multiplier,
                 parallel::Team& team);

/// Whether the j-invariant lies in Fp. CLN16 refuses such a key, but honest secrets give it too.
bool is_over_base_field_var(const PublicKey& key);

}  // namespace esidh::detail
