#pragma once

#include <string_view>

/// Files of this folder that the build puts into the program, so that an installed copy needs no others.
namespace esidh::render::embedded {

extern const std::string_view plots_py;
extern const std::string_view page_css;

}  // namespace esidh::render::embedded
