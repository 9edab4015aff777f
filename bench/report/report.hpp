#pragma once

#include <filesystem>
#include <vector>

#include "bench/measure/request.hpp"

namespace esidh::bench {

/// Turns result files, table files and traces into a page, figures and tables in `folder`, which is made if
/// need be, and returns the files written. Nothing is written if an input is bad, or if a file exists and may
/// not be overwritten; an input never is. Figures that cannot be drawn, or whose drawing is interrupted, are
/// left out with a notice. Throws Error.
std::vector<std::filesystem::path> write_report(const std::vector<std::filesystem::path>& inputs,
                                                const std::filesystem::path& folder, bool overwrite,
                                                const Observer& observer);

}  // namespace esidh::bench
