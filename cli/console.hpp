#pragma once

#include <string>
#include <string_view>

#include "render/tables/escapes.hpp"

namespace esidh::cli {

/// Results, to standard output. A failure shows in finish_output().
void print(std::string_view text);
/// Throws Error unless all that was printed has been written.
void finish_output();

/// One line on standard error each.
void warn(std::string_view message);
void report_error(std::string_view message);

/// Draws a bar on standard error if that is a terminal. Anything else that is printed erases it.
void show_progress(std::string_view stage, double fraction);

using render::printable;

}  // namespace esidh::cli
