#pragma once

#include <vector>

#include "cli/command.hpp"
#include "render/report/report.hpp"

namespace esidh::cli {

/// A command's own options, then those that choose what figures and tables show, and how.
std::vector<Option> with_style_options(std::vector<Option> own);
/// What those say, and --series if the command has it. Throws Error.
render::ReportStyle read_style(const Arguments& arguments);

}  // namespace esidh::cli
