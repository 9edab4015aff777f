#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/report/section.hpp"

namespace esidh::render {

/// One HTML page that needs no other file. `svgs` has the figures that were drawn, by name.
std::string to_page(const std::vector<Section>& sections, const std::map<std::string, std::string>& svgs);

}  // namespace esidh::render
