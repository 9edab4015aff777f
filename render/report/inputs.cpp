#include "render/report/inputs.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/results/result_file.hpp"
#include "render/report/figures.hpp"
#include "render/report/plan_tables.hpp"
#include "render/report/run_tables.hpp"
#include "render/report/search_section.hpp"
#include "render/tables/formats.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace esidh::render {
namespace {

struct Input {
  support::LongText contents;
  support::LongJson document;
  std::string kind{};
};

Section results_section(const Input& input, bool has_trace, SeriesChoice& choice) {
  const bench::Results results = bench::parse_result_file(input.contents.text, input.document.what());
  Section section = run_section(results, choice);
  if (!has_trace && !section.tables.empty()) section.add(planned_timeline_figure(results, choice));
  return section;
}

Section table_section(const Input& input, bool has_trace, SeriesChoice& choice) {
  const Table table = parse_table_file(input.contents.text, input.document.what());
  Section section{.title = table.title, .tables = {table}};
  // That of SIKE or of a chain holds its samples too, which give its warnings anew.
  if (input.document.head().contains("job")) {
    section = results_section(input, has_trace, choice);
    section.tables.emplace_back(table).warnings.clear();
  }
  section.add(published_figure(table, choice));
  return section;
}

/// A new kind of input is one entry here, and a function in plots.py if it needs a new kind of figure.
/// `has_trace` says whether any input is a trace, whose timeline then stands for those of the runs.
Section section_of(const Input& input, bool has_trace, SeriesChoice& choice) {
  const auto& [contents, document, kind] = input;
  if (kind == "bench" || kind == "timings") return results_section(input, has_trace, choice);
  if (kind == "table") return table_section(input, has_trace, choice);
  if (kind == "trace") return trace_section(document);
  if (kind == "plan" || kind == "chain-plan")
    return plan_section({document, "use a file that `esidh plan --out` wrote"}, choice);
  if (kind == "primes")
    return search_section({document, "use a file that `esidh primes search --out` wrote"});
  support::fail_input(
      "the {} {}; give files from `esidh bench --out`, `esidh reproduce`, `esidh primes search` or `esidh "
      "plan`",
      document.what(),
      kind.empty() ? "has no \"kind\""
                   : fmt::format("is of kind {}, which a report cannot show", support::in_quotes(kind)));
}

Input read_input(const std::filesystem::path& path) {
  const support::LongText contents = support::read_long_file(path, "file");
  Input input{contents, {contents.text, "file " + support::in_quotes(path.string())}};
  const nlohmann::json& head = input.document.head();
  if (const auto kind = head.find("kind"); kind != head.end() && kind->is_string()) {
    input.kind = kind->get<std::string>();
  } else if (head.contains("traceEvents")) {
    input.kind = "trace";
  }
  return input;
}

/// A name that is taken gets -2, -3 and so on.
void make_unique(std::string& name, std::set<std::string>& taken) {
  const std::string stem = name;
  for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}-{}", stem, number);
}

}  // namespace

std::vector<Section> read_sections(const std::vector<std::filesystem::path>& inputs, SeriesChoice choice,
                                   const bench::Observer& observer) {
  std::vector<Input> all;
  for (const auto& path : inputs) {
    Input input = read_input(path);
    const auto same = [&](const Input& other) { return other.contents.text == input.contents.text; };
    if (const auto earlier = std::ranges::find_if(all, same); earlier != all.end()) {
      observer.notice(fmt::format("the {} repeats the {}, and is shown once", input.document.what(),
                                  earlier->document.what()));
    } else {
      all.push_back(std::move(input));
    }
  }

  const bool has_trace = std::ranges::count(all, "trace", &Input::kind) > 0;
  std::vector<Section> sections;
  std::set<std::string> ids;
  std::set<std::string> names;
  for (const Input& input : all) {
    observer.progress("reading", static_cast<double>(sections.size()) / static_cast<double>(all.size()));
    Section& section = sections.emplace_back(section_of(input, has_trace, choice));
    for (Table& table : section.tables) {
      make_unique(table.id, ids);
      choice.rename(table);
      section.facts.insert(section.facts.end(), table.facts.begin(), table.facts.end());
      if (section.warnings.empty()) section.warnings = table.warnings;
      table.warnings = section.warnings;
    }
    for (Figure& figure : section.figures) make_unique(figure.name, names);
  }
  choice.require_each_met();
  return sections;
}

}  // namespace esidh::render
