#include "render/report/choices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "render/tables/escapes.hpp"
#include "render/tables/layout.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

using Indices = std::vector<std::size_t>;

std::set<std::string> word_set(std::string_view text) {
  std::string plain = support::lower_case(printable(text));
  std::ranges::replace(plain, ',', ' ');
  const std::vector<std::string> words = words_of(plain);
  return {words.begin(), words.end()};
}

void keep_columns(Table& table, const Indices& kept) {
  const auto pick = [&](auto& line) {
    auto all = std::exchange(line, {});
    for (const std::size_t i : kept) line.push_back(i < all.size() ? all[i] : "");
  };
  std::ranges::for_each(table.rows, pick);
  pick(table.headings);
}

/// The columns whose cells in this row spell the name, or none. A long form has its model after the figures
/// for cores, so words from there may come between the labels.
Indices columns_spelling(const std::string& name, const std::vector<Cell>& row, std::size_t labels) {
  std::string rest = name + ' ';
  Indices columns;
  for (std::size_t i = 0, next_label = 0; i < row.size() && !rest.empty();) {
    const std::string word = support::lower_case(unmarked(row[i].text)) + ' ';
    const bool is_free =
        i < labels || (!columns.empty() && !has_figure(row[i]) && std::ranges::count(columns, i) == 0);
    if (!is_free || !rest.starts_with(word)) {
      ++i;
      continue;
    }
    columns.push_back(i);
    rest.erase(0, word.size());
    if (i < labels) next_label = i + 1;
    i = next_label;
  }
  return rest.empty() ? columns : Indices();
}

/// Joins the labels that spell this name in some row.
void join_labels(Table& table, const std::string& name) {
  const std::size_t labels = count_labels(table);
  for (const std::vector<Cell>& spelling : table.rows) {
    const Indices joined = columns_spelling(name, spelling, labels);
    if (joined.size() < 2) continue;
    Indices kept;
    for (std::size_t i = 0; i < table.headings.size(); ++i)
      if (i == joined[0] || std::ranges::count(joined, i) == 0) kept.push_back(i);
    for (std::vector<Cell>& row : table.rows) {
      std::string whole;
      for (const std::size_t i : joined) whole += cell_at(row, i).text.empty() ? "" : row[i].text + ' ';
      row.at(joined[0]) = std::string(support::trimmed(whole));
    }
    table.headings[joined[0]] = joined_heading;
    if (table.labels > 0) table.labels = std::ranges::lower_bound(kept, table.labels) - kept.begin();
    keep_columns(table, kept);
    return;
  }
}

void choose_in(Table& table, const std::vector<std::string>& wishes, std::set<std::string>& met) {
  const std::size_t labels = count_labels(table);
  std::array<Indices, 2> kept;  // The labels, then the others.
  for (const std::string& wish : wishes) {
    const std::set<std::string> words = word_set(wish);
    const bool is_exact = std::ranges::count(table.headings, words, word_set) > 0;
    for (std::size_t i = 0; i < table.headings.size(); ++i) {
      const std::set<std::string> own = word_set(table.headings[i]);
      if (is_exact ? own != words : !std::ranges::includes(own, words)) continue;
      met.insert(wish);
      if (Indices& side = kept.at(i < labels ? 0 : 1); std::ranges::count(side, i) == 0) side.push_back(i);
    }
  }
  const std::array all_of_side{labels, table.headings.size() - labels};
  for (const std::size_t side : {0, 1}) {
    if (!kept.at(side).empty()) continue;
    kept.at(side).resize(all_of_side.at(side));
    std::iota(kept.at(side).begin(), kept.at(side).end(), side * labels);
  }
  if (table.labels > 0) table.labels = kept[0].size();
  kept[0].insert(kept[0].end(), kept[1].begin(), kept[1].end());
  keep_columns(table, kept[0]);
}

}  // namespace

bool SeriesChoice::admits(const std::vector<std::string>& labels) {
  const std::set<std::string> words = word_set(fmt::format("{}", fmt::join(labels, " ")));
  words_seen_.insert(words.begin(), words.end());
  bool admitted = wishes_.empty();
  for (const std::string& wish : wishes_) {
    if (!std::ranges::includes(words, word_set(wish))) continue;
    wishes_met_.insert(wish);
    admitted = true;
  }
  return admitted;
}

std::string SeriesChoice::renamed(const std::string& name) {
  const std::string lower = ' ' + support::lower_case(name) + ' ';
  std::string out;
  for (std::size_t i = 0; i < name.size();) {
    std::pair<std::size_t, std::string> longest;
    for (const auto& [old, anew] : names_) {
      for (const std::string& form : {old, expression(old)}) {
        if (is_one_of(lower[i], " (") && lower.compare(i + 1, form.size(), form) == 0 &&
            is_one_of(lower[i + 1 + form.size()], " ,:)"))
          longest = std::max(longest, {form.size(), old});
      }
    }
    out += longest.first > 0 ? names_.at(*names_met_.insert(longest.second).first) : name.substr(i, 1);
    i += std::max<std::size_t>(longest.first, 1);
  }
  return out;
}

void SeriesChoice::rename(Table& table) {
  if (names_.empty()) return;
  for (const auto& [old, anew] : names_) join_labels(table, old);
  const std::size_t labels = count_labels(table);
  for (std::vector<Cell>& row : table.rows) {
    for (Cell& cell : std::span(row).first(std::min(labels, row.size()))) {
      if (!cell.text.empty()) labels_seen_.insert(support::in_quotes(unmarked(cell.text)));
      cell.text = renamed(cell.text);
    }
  }
  if (table.long_form) {
    Table long_form = *table.long_form;
    rename(long_form);
    table.long_form = std::make_shared<Table>(std::move(long_form));
  }
}

void SeriesChoice::require_each_met() const {
  for (const std::string& wish : wishes_) {
    if (wishes_met_.contains(wish)) continue;
    support::fail_input("no run or plan has the series {}; {}", support::in_quotes(wish),
                        words_seen_.empty() ? "leave out --series"
                                            : fmt::format("name one by some of these words: {}",
                                                          fmt::join(words_seen_, " ")));
  }
  for (const auto& [old, anew] : names_) {
    if (!names_met_.contains(old))
      support::fail_input("there is no series {} to rename; the labels are: {}", support::in_quotes(old),
                          fmt::join(labels_seen_, " "));
  }
}

void choose_columns(std::vector<Section>& sections, const std::vector<std::string>& wishes) {
  if (wishes.empty()) return;
  std::set<std::string> met;
  std::set<std::string> headings;
  for (Section& section : sections) {
    for (Table& table : section.tables) {
      for (const std::string& heading : table.headings)
        headings.insert(support::in_quotes(unmarked(heading)));
      choose_in(table, wishes, met);
    }
  }
  for (const std::string& wish : wishes) {
    if (!met.contains(wish))
      support::fail_input("no table has the column {}; the headings are: {}", support::in_quotes(wish),
                          fmt::join(headings, " "));
  }
}

}  // namespace esidh::render
