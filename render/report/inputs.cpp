#include "render/report/inputs.hpp"

#include <algorithm>
#include <array>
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

constexpr std::string_view trace_kind = "trace";

void add_figure(Section& section, std::optional<Figure> figure) {
  if (figure) section.figures.push_back(std::move(*figure));
}

Section results_section(const Input& input, const std::vector<Input>& all, SeriesChoice& choice) {
  const bench::Results results = bench::parse_result_file(input.contents.text, input.document.what());
  Section section = run_section(results, choice);
  const bool has_trace = std::ranges::count(all, trace_kind, &Input::kind) > 0;
  if (!has_trace && !section.tables.empty()) add_figure(section, planned_timeline_figure(results, choice));
  return section;
}

Section table_section(const Input& input, const std::vector<Input>& all, SeriesChoice& choice) {
  const Table table = parse_table_file(input.contents.text, input.document.what());
  Section section{.title = table.title, .tables = {table}};
  // That of SIKE or of a chain holds its samples too, which give its warnings anew.
  if (input.document.head().contains("job")) {
    section = results_section(input, all, choice);
    section.tables.emplace_back(table).warnings.clear();
  }
  add_figure(section, published_figure(table, choice));
  return section;
}

Section plans_section(const Input& input, const std::vector<Input>& /*all*/, SeriesChoice& choice) {
  return plan_section({input.document, "use a file that `esidh plan --out` wrote"}, choice);
}

Section trace_section(const Input& input, const std::vector<Input>& /*all*/, SeriesChoice& /*choice*/) {
  return {.title = "Simulated schedule", .figures = trace_figures(input.document)};
}

Section primes_section(const Input& input, const std::vector<Input>& /*all*/, SeriesChoice& /*choice*/) {
  return search_section({input.document, "use a file that `esidh primes search --out` wrote"});
}

struct Kind {
  std::string_view name;
  Section (*read)(const Input& input, const std::vector<Input>& all, SeriesChoice& choice);
};

/// A new kind of input is one entry here, and a function in plots.py if it needs a new kind of figure.
constexpr std::array kinds = {Kind{"bench", results_section}, Kind{"timings", results_section},
                              Kind{"plan", plans_section},    Kind{"chain-plan", plans_section},
                              Kind{"table", table_section},   Kind{trace_kind, trace_section},
                              Kind{"primes", primes_section}};

const Kind& kind_of(const Input& input) {
  for (const Kind& kind : kinds) {
    if (kind.name == input.kind) return kind;
  }
  support::fail_input(
      "the {} {}; give files from `esidh bench --out`, `esidh reproduce`, `esidh primes search` or `esidh "
      "plan`",
      input.document.what(),
      input.kind.empty()
          ? "has no \"kind\""
          : fmt::format("is of kind {}, which a report cannot show", support::in_quotes(input.kind)));
}

Input read_input(const std::filesystem::path& path) {
  const support::LongText contents = support::read_long_file(path, "file");
  Input input{contents, {contents.text, "file " + support::in_quotes(path.string())}};
  const nlohmann::json& head = input.document.head();
  if (const auto kind = head.find("kind"); kind != head.end() && kind->is_string()) {
    input.kind = kind->get<std::string>();
  } else if (head.contains("traceEvents")) {
    input.kind = trace_kind;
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
    kind_of(input);
    const auto same = [&](const Input& other) { return other.contents.text == input.contents.text; };
    if (const auto earlier = std::find_if(all.begin(), all.end(), same); earlier != all.end()) {
      observer.notice(fmt::format("the {} repeats the {}, and is shown once", input.document.what(),
                                  earlier->document.what()));
    } else {
      all.push_back(std::move(input));
    }
  }

  std::vector<Section> sections;
  std::set<std::string> ids;
  std::set<std::string> names;
  for (const Input& input : all) {
    observer.progress("reading", static_cast<double>(sections.size()) / static_cast<double>(all.size()));
    Section& section = sections.emplace_back(kind_of(input).read(input, all, choice));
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
