#pragma once

#include <string_view>

/// Files of this floor that the build puts into the program, so that an installed copy needs no others.
namespace esidh::render::embedded {

extern const std::string_view fit_table_tex, page_css, plots_py, canvas_py, charts_py, schedules_py;

}  // namespace esidh::render::embedded
