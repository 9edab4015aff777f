#pragma once

#include "core/torsion/parameter_set.hpp"
#include "esidh/parameters.hpp"

namespace esidh::detail {

/// This is what a Parameters holds. The installed header befriends it under this name.
struct LoadedParameters {
  static const core::ParameterSet& inside(const Parameters& parameters) { return parameters.loaded_->set; }
  static Parameters around(LoadedParameters loaded);

  core::ParameterSet set;
  std::vector<std::string> notices{};
};

}  // namespace esidh::detail

namespace esidh::protocol {

inline const core::ParameterSet& set_of(const Parameters& parameters) {
  return detail::LoadedParameters::inside(parameters);
}
inline Parameters parameters_of(core::ParameterSet set) {
  return detail::LoadedParameters::around({std::move(set)});
}

}  // namespace esidh::protocol
