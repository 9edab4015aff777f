#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/observer.hpp"
#include "render/report/series_choice.hpp"

namespace esidh::render {

/// How a report looks.
struct ReportStyle {
  /// This is the width of figures and of LaTeX tables, in TeX's points. By default a figure is as wide as the
  /// text of LNCS, and a table fits one of two columns.
  std::optional<double> points{};
  std::optional<std::string> title{};  ///< It replaces every figure's own title. An empty one removes that.
  SeriesChoice series{};
};

/// Reads a width such as "84mm", "3.3in", "240pt", "lncs" or "column". Throws Error.
double parse_width(std::string_view text);

/// Turns result files, table files, plans and traces into a page, figures and tables in `folder`, which is
/// made if need be, and returns the files written. Nothing is written if an input is bad, or if a file exists
/// and may not be overwritten; an input never is. Figures that cannot be drawn, or whose drawing is
/// interrupted, are left out with a notice. Throws Error.
std::vector<std::filesystem::path> write_report(const std::vector<std::filesystem::path>& inputs,
                                                const std::filesystem::path& folder, bool overwrite,
                                                const ReportStyle& style, const bench::Observer& observer);

}  // namespace esidh::render
