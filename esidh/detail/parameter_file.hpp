#pragma once

#include <string>
#include <string_view>

#include "core/parameter_set.hpp"
#include "esidh/parameters.hpp"

namespace esidh::detail {

/// What a Parameters holds, and the way in for the library's own code.
struct LoadedParameters {
  core::ParameterSet set;

  static const core::ParameterSet& of(const Parameters& parameters) { return parameters.loaded_->set; }
  /// Checks the description. `source` names it in errors. Throws Error.
  static Parameters check(core::ParameterSet::Description description, std::string_view source);
};

inline int party_of(Role role) {
  return role == Role::alice ? core::ParameterSet::alice : core::ParameterSet::bob;
}
inline Role peer_of(Role role) { return role == Role::alice ? Role::bob : Role::alice; }

inline const char* name_of(Role role) { return role == Role::alice ? "Alice" : "Bob"; }

/// `source` names the file in errors. Throws Error.
core::ParameterSet::Description read_parameter_file(std::string_view text, std::string_view source);
std::string write_parameter_file(const core::ParameterSet& set);

}  // namespace esidh::detail
