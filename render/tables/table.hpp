#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "render/tables/expressions.hpp"

// Every text here is plain, never markup. To have a power or a product typeset, pass it through expression():
//
//   row.push_back(expression(prime));
//   table.title = fmt::format("A logarithm of order {}", expression("2^372"));
//
// That works in cells, headings, titles, openings, notes and the labels of pairings, and a table file keeps
// it. To put such a text into other JSON, take unmarked() of it, or figure_text() for a drawing.

namespace esidh::render {

/// Where a figure comes from. Every format shows it.
enum class Source { none, measured, simulated, published, counted };

struct Cell {
  Cell() = default;
  Cell(std::string words) : text(std::move(words)) {}  // NOLINT(google-explicit-constructor)
  Cell(const char* words) : text(words) {}             // NOLINT(google-explicit-constructor)
  Cell(double number, int places, Source from) : value(number), decimals(places), source(from) {}

  std::string text;             ///< It is unused if there is a value.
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

/// Names with their values, such as the machine and the build.
using Facts = std::vector<std::pair<std::string, std::string>>;

/// A table of results, from which every output format is made.
struct Table {
  std::string id;     ///< Lower-case letters, digits and dashes: the stem of its files.
  std::string title;  ///< The caption: a sentence or two.
  /// Print joins neighbours such as "2 cores, paper" and "2 cores, ours" under one "2 cores", and never parts
  /// them.
  std::vector<std::string> headings{};
  std::vector<std::vector<Cell>> rows{};
  std::vector<std::string> notes{};  ///< A line or two under the table, in every format.
  std::vector<Pairing> pairings{};   ///< For the figure of ours against published; may be empty.
  /// The first columns, which name a row. One that is the same in every row moves into the caption. With 0,
  /// the columns before the first figure name the rows, and all of them stay.
  std::size_t labels = 0;
  std::string opening{};  ///< What was found. It stands above the table, and leads its part of the page.
  /// Sentences on the method, and advice to whoever ran the command. Only the terminal and the page show
  /// them.
  std::vector<std::string> remarks{};
  Facts facts{};  ///< The page shows them, as it does those of a run.
  /// Reasons to distrust the figures, as doubts_about() words them. The terminal and the page show them
  /// whole, and print has a short mark in their place.
  std::vector<std::string> warnings{};
  std::string
      caveat{};  ///< A sentence without which it would be misread. It stays when the notes are left out.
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
