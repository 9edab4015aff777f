#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace esidh::render {

/// Where a figure comes from. Every format shows it.
enum class Source { none, measured, simulated, published, counted };

struct Cell {
  Cell() = default;
  Cell(std::string words) : text(std::move(words)) {}  // NOLINT(google-explicit-constructor)
  Cell(const char* words) : text(words) {}             // NOLINT(google-explicit-constructor)
  Cell(double number, int places, Source from) : value(number), decimals(places), source(from) {}

  std::string text;             ///< Plain text, never markup. Unused if there is a value.
  std::optional<double> value;  ///< A cell with neither is empty.
  int decimals = 0;
  Source source = Source::none;
  std::optional<std::pair<double, double>> interval;  ///< 95% confidence.
};

/// One of our figures with the published one that it answers, in the same unit or as ratios.
struct Pairing {
  std::string label;
  double published = 0;
  Cell ours;
};

/// A table of results, from which every output format is made.
struct Table {
  std::string id;  ///< Lower-case letters, digits and dashes: the stem of its files.
  std::string title;
  std::vector<std::string> headings{};
  std::vector<std::vector<Cell>> rows{};
  std::vector<std::string> notes{};  ///< Sentences under the table: method, rules, conclusions.
  std::vector<Pairing> pairings{};   ///< For the figure of ours against published; may be empty.
  /// The first columns, which name a row. One that is the same in every row moves into the caption. With 0,
  /// the columns before the first figure name the rows, and all of them stay.
  std::size_t labels = 0;
  std::string opening{};  ///< A sentence above the table, such as a tally.
  /// For CSV, if it is there: the same results with one row for each observation.
  std::shared_ptr<const Table> long_form{};
};

struct TimeUnit {
  std::string_view name;
  double nanoseconds;

  /// To three significant digits or more, and at most three decimals.
  [[nodiscard]] Cell cell(double time_ns, Source source) const {
    const double value = time_ns / nanoseconds;
    return {value, value < 1 ? 3 : value < 10 ? 2 : value < 100 ? 1 : 0, source};
  }
};
inline constexpr TimeUnit in_milliseconds{"ms", 1e6};
inline constexpr TimeUnit in_nanoseconds{"ns", 1};

}  // namespace esidh::render
