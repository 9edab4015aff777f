#include "render/report/report.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "bench/results/warnings.hpp"
#include "render/plots/plotter.hpp"
#include "render/report/inputs.hpp"
#include "render/report/page.hpp"
#include "render/tables/escapes.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

namespace fs = std::filesystem;

constexpr const char* page_name = "index.html";

constexpr std::array table_extensions = {".md", ".csv", ".tex"};
/// The narrowest column of the usual two-column classes.
constexpr double narrow_column_points = 229;

/// The figure as plots.py gets it.
Figure styled(Figure figure, const Section& section, const ReportStyle& style) {
  nlohmann::json drawing = nlohmann::json::parse(figure.drawing);
  drawing["title"] = figure_text(style.title.value_or(figure.title));
  drawing["mark"] = support::trimmed(figure.caveat + ' ' + bench::mark_for(section.warnings));
  drawing["inches"] = style.figure_points / points_in_an_inch;
  figure.drawing = drawing.dump();
  return figure;
}

std::vector<std::string> file_names(const std::vector<Section>& sections) {
  std::vector<std::string> names = {page_name};
  for (const Section& section : sections) {
    for (const Table& table : section.tables) {
      for (const char* extension : table_extensions) names.push_back(table.id + extension);
    }
    for (const Figure& figure : section.figures) {
      for (const char* extension : figure_extensions) names.push_back(figure.name + extension);
    }
  }
  return names;
}

void require_free(const fs::path& output, const std::vector<fs::path>& inputs, bool overwrite) {
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(input, output, absent)) {
      support::fail_input("the report would overwrite its input {}; rename that or choose another folder",
                          support::in_quotes(input.string()));
    }
  }
  support::require_writable(output, overwrite);
}

}  // namespace

void ReportStyle::set_width(std::string_view text) {
  const std::string lower = support::lower_case(text);
  const std::map<std::string_view, double> units{{"pt", 1},
                                                 {"mm", points_in_an_inch / 25.4},
                                                 {"cm", points_in_an_inch / 2.54},
                                                 {"in", points_in_an_inch}};
  double number = 0;
  const char* const rest = std::from_chars(lower.data(), lower.data() + lower.size(), number).ptr;
  const auto unit = units.find(support::trimmed(rest));
  const double points = lower == "lncs"       ? lncs_points
                        : lower == "column"   ? narrow_column_points
                        : unit == units.end() ? 0
                                              : number * unit->second;
  if (!(points >= 60 * units.at("mm") && points <= 500 * units.at("mm"))) {
    support::fail_input(
        "the width cannot be {}; give lncs, column, or a length from 60mm to 500mm in mm, cm, in or pt",
        support::in_quotes(text));
  }
  figure_points = points;
  room.most = lower == "column" ? R"(\columnwidth)" : fmt::format("{:.2f}pt", points);
}

std::vector<fs::path> write_report(const std::vector<fs::path>& inputs, const fs::path& folder,
                                   bool overwrite, const ReportStyle& style,
                                   const bench::Observer& observer) {
  // The page's name is known before any input is read; the others are known before anything is written.
  if (std::error_code absent; fs::exists(folder, absent)) require_free(folder / page_name, inputs, overwrite);
  std::vector<Section> sections = read_sections(inputs, style.series, observer);
  choose_columns(sections, style.columns);
  support::make_folder(folder);
  for (const std::string& name : file_names(sections)) require_free(folder / name, inputs, overwrite);

  std::vector<fs::path> written;
  const auto write = [&](const std::string& name, std::string_view contents) {
    support::write_file(written.emplace_back(folder / name), contents, {.overwrite = overwrite});
  };
  std::vector<Figure> figures;
  for (Section& section : sections) {
    for (Table& table : section.tables) {
      if (!style.notes) table.notes = table.remarks = {};
      write(table.id + ".md", to_markdown(table));
      write(table.id + ".csv", to_csv(table));
      write(table.id + ".tex", to_latex(table, style.room));
    }
    for (const Figure& figure : section.figures) figures.push_back(styled(figure, section, style));
  }
  const std::map<std::string, std::string> drawn = draw_figures(figures, observer);
  for (const auto& [name, contents] : drawn) write(name, contents);
  write(page_name, to_page(sections, drawn));
  return written;
}

}  // namespace esidh::render
