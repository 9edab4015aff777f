#pragma once

#include <string>
#include <string_view>

#include "core/torsion/parameter_set.hpp"

namespace esidh::detail {

/// `source` names the file in errors. Throws Error.
core::ParameterSet::Description read_parameter_file(std::string_view text, std::string_view source);
std::string write_parameter_file(const core::ParameterSet& set);

}  // namespace esidh::detail
