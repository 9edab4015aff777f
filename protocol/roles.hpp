#pragma once

#include "core/torsion/parameter_set.hpp"
#include "esidh/options.hpp"

namespace esidh::protocol {

/// A public key is the x of the images of P, Q and P - Q.
inline constexpr int public_key_elements = 3;

/// The role's index in a parameter set, and in every pair.
inline int party_of(Role role) {
  return role == Role::alice ? core::ParameterSet::alice : core::ParameterSet::bob;
}
inline Role peer_of(Role role) { return role == Role::alice ? Role::bob : Role::alice; }
/// The name as it stands in a sentence.
inline const char* name_of(Role role) { return role == Role::alice ? "Alice" : "Bob"; }

}  // namespace esidh::protocol
