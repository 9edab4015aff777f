#include "bench/report/report.hpp"

#include "bench/report/inputs.hpp"
#include "bench/report/page.hpp"
#include "bench/report/plotter.hpp"
#include "bench/tables/formats.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/files.hpp"

namespace esidh::bench {
namespace {

namespace fs = std::filesystem;

constexpr const char* page_name = "index.html";

struct TableFormat {
  const char* extension;
  std::string (*render)(const Table&);
};
constexpr std::array table_formats = {TableFormat{".md", to_markdown}, TableFormat{".csv", to_csv},
                                      TableFormat{".tex", to_latex}};

std::vector<std::string> file_names(const std::vector<Section>& sections) {
  std::vector<std::string> names = {page_name};
  for (const Section& section : sections) {
    for (const Table& table : section.tables) {
      for (const TableFormat& format : table_formats) names.push_back(table.id + format.extension);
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
      detail::fail_input("the report would overwrite its input {}; rename that or choose another folder",
                         detail::in_quotes(input.string()));
    }
  }
  detail::require_writable(output, overwrite);
}

}  // namespace

std::vector<fs::path> write_report(const std::vector<fs::path>& inputs, const fs::path& folder,
                                   bool overwrite, const Observer& observer) {
  // The page's name is known before any input is read; the others are known before anything is written.
  if (std::error_code absent; fs::exists(folder, absent)) require_free(folder / page_name, inputs, overwrite);
  const std::vector<Section> sections = read_sections(inputs, observer);
  detail::make_folder(folder);
  for (const std::string& name : file_names(sections)) require_free(folder / name, inputs, overwrite);

  std::vector<fs::path> written;
  const auto write = [&](const std::string& name, std::string_view contents) {
    detail::write_file(written.emplace_back(folder / name), contents, {.overwrite = overwrite});
  };
  std::vector<const Figure*> figures;
  for (const Section& section : sections) {
    for (const Table& table : section.tables) {
      for (const TableFormat& format : table_formats)
        write(table.id + format.extension, format.render(table));
    }
    for (const Figure& figure : section.figures) figures.push_back(&figure);
  }
  std::map<std::string, std::string> svgs;
  for (const auto& [name, contents] : draw_figures(figures, observer)) {
    write(name, contents);
    if (name.ends_with(".svg")) svgs[fs::path(name).stem().string()] = contents;
  }
  write(page_name, to_page(sections, svgs));
  return written;
}

}  // namespace esidh::bench
