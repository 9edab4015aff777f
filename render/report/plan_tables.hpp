#pragma once

#include "render/report/choices.hpp"
#include "render/report/section.hpp"
#include "support/json_reader.hpp"

namespace esidh::render {

/// The tables and the figure of what `esidh plan` prints as JSON, for exchanges or for a chain. Exchanges
/// have three tables: the speed-ups, the phases and the counts. Throws Error.
Section plan_section(const support::JsonReader& file, SeriesChoice& choice);

}  // namespace esidh::render
