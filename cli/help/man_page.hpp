#pragma once

#include <string>
#include <string_view>

#include "cli/help/topic.hpp"

namespace esidh::cli {

/// Returns esidh(1) in roff. It has every command's help.
std::string man_page(const Topic& program, std::string_view version);

}  // namespace esidh::cli
