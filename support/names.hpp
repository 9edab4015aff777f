#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "support/errors.hpp"
#include "support/text.hpp"

// Tables of the names that users give to a choice. A table is any range of Named.

namespace esidh::support {

template <class Choice>
struct Named {
  Choice id;
  std::string_view name;
};

/// Lists the names like "a, b or c", where " or " is `before_last`.
template <class Table>
std::string listed(const Table& table, std::string_view before_last = ", ") {
  std::string text;
  std::size_t left = std::size(table);
  for (const auto& each : table) {
    text += each.name;
    if (--left > 0) text += left == 1 ? before_last : ", ";
  }
  return text;
}

/// Gives "unknown" for a value that the table lacks.
template <class Table, class Choice>
std::string_view name_in(const Table& table, Choice id) {
  const auto found = std::ranges::find_if(table, [&](const auto& each) { return each.id == id; });
  return found == std::end(table) ? "unknown" : found->name;
}

/// Finds a name in any letter case. Throws an Error that says `what` was asked for, and lists the names.
template <class Table>
auto choose(std::string_view what, std::string_view name, const Table& table) {
  const auto found = std::ranges::find_if(
      table, [lower = lower_case(name)](const auto& each) { return each.name == lower; });
  if (found == std::end(table))
    fail_input("unknown {} {}; choose from {}", what, in_quotes(name), listed(table));
  return found->id;
}

}  // namespace esidh::support
