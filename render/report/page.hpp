#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/report/section.hpp"

namespace esidh::render {

/// One HTML page that needs no other file. `drawn` is what draw_figures() gave.
std::string to_page(const std::vector<Section>& sections, const std::map<std::string, std::string>& drawn);

}  // namespace esidh::render
