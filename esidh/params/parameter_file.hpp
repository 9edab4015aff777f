#pragma once

#include <string>
#include <string_view>

#include "core/torsion/parameter_set.hpp"

namespace esidh::detail {

struct ParameterFile {
  core::ParameterSet::Description description;
  std::vector<std::string> notices;
};

/// `source` names the file in errors. Throws Error.
ParameterFile read_parameter_file(std::string_view text, std::string_view source);
std::string write_parameter_file(const core::ParameterSet& set);

}  // namespace esidh::detail
