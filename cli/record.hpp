#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/command.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::cli {

/// An element of Fp(i), or nothing for the x of the point at infinity. A table has it as Sage prints it, and
/// JSON as [real, imaginary] in hex, or null.
struct Coordinate {
  std::optional<core::Gaussian> parts;
};

struct Field {
  std::string key;
  std::variant<std::string, int, double, bool, std::vector<std::string>, std::vector<int>, Coordinate,
               std::vector<Coordinate>, std::vector<std::vector<Coordinate>>>
      value;
};

/// A result, described once for both the table and the JSON object.
using Record = std::vector<Field>;

/// One field a line, or an object.
void print_record(const Arguments& arguments, const Record& record);

/// Records with the same keys: one a line, or an object that has the list of them under `key`.
void print_records(const Arguments& arguments, const std::string& key, const std::vector<Record>& records);

}  // namespace esidh::cli
