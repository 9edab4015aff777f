#include "cli/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/table.hpp"

namespace esidh::cli {
namespace {

using Json = nlohmann::ordered_json;

struct AsText {
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(int number) const { return std::to_string(number); }
  std::string operator()(bool flag) const { return flag ? "yes" : "no"; }
  std::string operator()(double number) const { return fmt::format("{}", number); }
  template <class T>
  std::string operator()(const std::vector<T>& list) const {
    return fmt::format("{}", fmt::join(list, ", "));
  }
};

Json as_json(const Record& record) {
  Json object = Json::object();
  for (const Field& field : record) {
    std::visit([&](const auto& value) { object[field.key] = value; }, field.value);
  }
  return object;
}

/// A path need not be UTF-8.
void print_json(const Json& json) { print(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'); }

}  // namespace

void print_record(const Arguments& arguments, const Record& record) {
  if (arguments.json()) return print_json(as_json(record));
  std::vector<Column> columns(2);
  for (const Field& field : record) {
    columns[0].cells.push_back(field.key);
    columns[1].cells.push_back(std::visit(AsText{}, field.value));
  }
  print(render_table(columns));
}

void print_records(const Arguments& arguments, const std::string& key, const std::vector<Record>& records) {
  if (arguments.json()) {
    Json list = Json::array();
    for (const Record& record : records) list.push_back(as_json(record));
    return print_json({{key, list}});
  }
  std::vector<Column> columns;
  for (const Record& record : records) {
    columns.resize(record.size());
    for (std::size_t i = 0; i < record.size(); ++i) {
      columns[i].heading = record[i].key;
      columns[i].align = std::holds_alternative<int>(record[i].value) ? Align::right : Align::left;
      columns[i].cells.push_back(std::visit(AsText{}, record[i].value));
    }
  }
  print(render_table(columns));
}

}  // namespace esidh::cli
