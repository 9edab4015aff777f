#pragma once

#include "render/report/section.hpp"
#include "support/json_reader.hpp"

namespace esidh::render {

/// The first primes of a stored search as a table beside the best SIDH prime, and the cost of all against
/// their size. Throws Error.
Section search_section(const support::JsonReader& file);

}  // namespace esidh::render
