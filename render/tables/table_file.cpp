#include <cmath>
#include <set>

#include "bench/results/migration.hpp"
#include "render/tables/formats.hpp"
#include "render/tables/layout.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::render {
namespace {

using Written = nlohmann::ordered_json;
using support::JsonReader;

constexpr std::string_view table_kind = "table";
constexpr std::size_t longest_id = 64;
constexpr int most_decimals = 17;

/// A file has plain text, and lists the expressions in it. A cell has its own list, and one serves the rest.
template <class Visit>
void for_each_text_but_cells(Table& table, Visit visit) {
  visit(table.title);
  visit(table.opening);
  for (auto* texts : {&table.headings, &table.notes, &table.remarks}) std::ranges::for_each(*texts, visit);
  for (Pairing& pairing : table.pairings) visit(pairing.label);
}

std::string take_expressions(std::string_view text, std::set<std::string>& expressions) {
  for (const auto& [piece, is_expression] : pieces_of(text)) {
    if (is_expression) expressions.emplace(piece);
  }
  return unmarked(text);
}

std::vector<std::string> optional_texts(const JsonReader& object, const std::string& key) {
  return object.has(key) ? object.texts(key) : std::vector<std::string>();
}

Written write_cell(const Cell& cell) {
  Written out = Written::object();
  if (cell.value && has_figure(cell)) {
    out = {{"value", *cell.value}, {"decimals", cell.decimals}};
  } else if (!cell.text.empty()) {
    std::set<std::string> expressions;
    out["text"] = take_expressions(cell.text, expressions);
    if (!expressions.empty()) out["expressions"] = expressions;
  }
  if (cell.source != Source::none) out["source"] = to_string(cell.source);
  if (cell.interval && std::isfinite(cell.interval->second - cell.interval->first)) {
    out["interval"] = {cell.interval->first, cell.interval->second};
  }
  return out;
}

Source read_source(const JsonReader& cell) {
  const std::string name = cell.text("source");
  for (const Source source : {Source::measured, Source::simulated, Source::published, Source::counted}) {
    if (name == to_string(source)) return source;
  }
  cell.fail("source", "must be measured, simulated, published or counted");
}

Cell read_cell(const JsonReader& entry) {
  Cell cell;
  if (entry.has("value")) {
    cell.value = entry.number("value");
    cell.decimals = entry.whole<int>("decimals", most_decimals);
  } else if (entry.has("text")) {
    cell.text = with_marks(entry.text("text"), optional_texts(entry, "expressions"));
  }
  if (entry.has("source")) cell.source = read_source(entry);
  cell.interval = read_interval(entry);
  return cell;
}

}  // namespace

bool is_id(const std::string& id) {
  return !id.empty() && id.size() <= longest_id && id[0] != '-' &&
         id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
}

std::optional<std::pair<double, double>> read_interval(const JsonReader& figure) {
  if (!figure.has("interval")) return std::nullopt;
  const nlohmann::json& ends = figure.member("interval");
  const bool pair = ends.is_array() && ends.size() == 2 && ends[0].is_number() && ends[1].is_number();
  figure.expect(pair && ends[0] <= ends[1], "interval", "two numbers, the lower first");
  return std::pair(ends[0].get<double>(), ends[1].get<double>());
}

std::string to_table_file(Table table) {
  std::set<std::string> expressions;
  for_each_text_but_cells(table, [&](std::string& text) { text = take_expressions(text, expressions); });
  Written file = {{"format", support::stored_format},
                  {"kind", table_kind},
                  {"id", table.id},
                  {"title", table.title},
                  {"headings", table.headings},
                  {"rows", Written::array()},
                  {"notes", table.notes},
                  {"pairings", Written::array()}};
  if (table.labels > 0) file["labels"] = table.labels;
  if (!table.opening.empty()) file["opening"] = table.opening;
  if (!table.remarks.empty()) file["remarks"] = table.remarks;
  if (!table.warnings.empty()) file["warnings"] = table.warnings;
  if (!expressions.empty()) file["expressions"] = expressions;
  for (const auto& [name, value] : table.facts)
    file["facts"].push_back({{"name", name}, {"value", unmarked(value)}});
  for (const auto& row : table.rows) {
    Written cells = Written::array();
    for (std::size_t i = 0; i < table.headings.size(); ++i) cells.push_back(write_cell(cell_at(row, i)));
    file["rows"].push_back({{"cells", std::move(cells)}});
  }
  for (const auto& [label, published, ours] : table.pairings) {
    file["pairings"].push_back({{"label", label}, {"published", published}, {"ours", write_cell(ours)}});
  }
  return support::json_text(file, -1);
}

Table parse_table_file(std::string_view text, const std::string& what) {
  const support::LongJson document = bench::read_migrated(text, what);
  const JsonReader file(document, "repair it, or use a file that `esidh reproduce` wrote");
  file.expect(file.text("kind") == table_kind, "kind", "\"table\"");
  Table table;
  table.id = file.text("id");
  file.expect(is_id(table.id), "id", "1 to 64 lower-case letters, digits and dashes, with no dash first");
  table.title = file.text("title");
  table.headings = file.texts("headings");
  file.expect(!table.headings.empty(), "headings", "a list with at least one heading");
  file.for_each_object("rows", [&](const JsonReader& entry) {
    auto& row = table.rows.emplace_back();
    for (const JsonReader& cell : entry.objects("cells")) row.push_back(read_cell(cell));
    entry.expect(row.size() == table.headings.size(), "cells", "a list with one cell for each heading");
  });
  if (file.has("labels")) table.labels = file.whole<std::size_t>("labels", table.headings.size());
  if (file.has("opening")) table.opening = file.text("opening");
  table.notes = optional_texts(file, "notes");
  table.remarks = optional_texts(file, "remarks");
  table.warnings = optional_texts(file, "warnings");
  if (file.has("facts")) {
    for (const JsonReader& fact : file.objects("facts"))
      table.facts.emplace_back(fact.text("name"), fact.text("value"));
  }
  if (file.has("pairings")) {
    for (const JsonReader& entry : file.objects("pairings"))
      table.pairings.push_back(
          {entry.text("label"), entry.number("published"), read_cell(entry.object("ours"))});
  }
  const std::vector<std::string> expressions = optional_texts(file, "expressions");
  for_each_text_but_cells(table, [&](std::string& each) { each = with_marks(each, expressions); });
  return table;
}

}  // namespace esidh::render
