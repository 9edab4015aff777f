#pragma once

#include <string>

#include "cli/help/topic.hpp"

namespace esidh::cli {

/// Returns what --help prints.
std::string help_text(const Topic& topic);

}  // namespace esidh::cli
