#pragma once

#include <string>

#include "cli/help/topic.hpp"

namespace esidh::cli {

/// The manual's page of options, in Markdown. An option that several commands share is described once.
std::string option_tables(const Topic& program);

}  // namespace esidh::cli
