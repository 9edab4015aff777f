#pragma once

#include "render/tables/columns.hpp"

namespace esidh::cli {

using render::Align;
using render::Column;

}  // namespace esidh::cli
