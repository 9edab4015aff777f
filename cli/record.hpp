#pragma once

#include <string>
#include <variant>
#include <vector>

#include "cli/command.hpp"

namespace esidh::cli {

struct Field {
  std::string key;
  std::variant<std::string, int, double, bool, std::vector<std::string>, std::vector<int>> value;
};

/// A result, described once for both the table and the JSON object.
using Record = std::vector<Field>;

/// One field a line, or an object.
void print_record(const Arguments& arguments, const Record& record);

/// Records with the same keys: one a line, or an object that has the list of them under `key`.
void print_records(const Arguments& arguments, const std::string& key, const std::vector<Record>& records);

}  // namespace esidh::cli
