#pragma once

#include <string>
#include <vector>

#include "cli/help/topic.hpp"

namespace esidh::cli {

/// Returns lines for a shell, which run in this order in an empty folder. Every topic must have some.
std::vector<std::string> examples_of(const Topic& topic);

}  // namespace esidh::cli
