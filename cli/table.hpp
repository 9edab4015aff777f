#pragma once

#include "bench/tables/columns.hpp"

namespace esidh::cli {

using bench::Align;
using bench::Column;

}  // namespace esidh::cli
