#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bench/results/observer.hpp"
#include "render/report/choices.hpp"
#include "render/tables/formats.hpp"

namespace esidh::render {

inline constexpr double points_in_an_inch = 72.27;
inline constexpr double lncs_points = 122 / 25.4 * points_in_an_inch;

/// How a report looks.
struct ReportStyle {
  double figure_points = lncs_points;  ///< The width of a figure, in TeX's points.
  LatexRoom room{};
  std::optional<std::string> title{};  ///< It replaces every figure's own title. An empty one removes that.
  SeriesChoice series{};
  std::vector<std::string> columns{};  ///< The wishes for choose_columns().
  bool notes = true;                   ///< Without them, a table still has the key to its figures.

  /// Takes a width for figures and tables, such as "84mm", "3.3in", "240pt", "lncs" or "column". Throws
  /// Error.
  void set_width(std::string_view text);
};

/// Turns result files, table files, plans and traces into a page, figures and tables in `folder`, which is
/// made if need be, and returns the files written. Nothing is written if an input is bad, or if a file exists
/// and may not be overwritten; an input never is. Figures that cannot be drawn, or whose drawing is
/// interrupted, are left out with a notice. Throws Error.
std::vector<std::filesystem::path> write_report(const std::vector<std::filesystem::path>& inputs,
                                                const std::filesystem::path& folder, bool overwrite,
                                                const ReportStyle& style, const bench::Observer& observer);

}  // namespace esidh::render
