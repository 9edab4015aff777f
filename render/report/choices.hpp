#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "render/report/section.hpp"

// What a user wants a report to show. A wish is one word or several, such as "p765 crt", in any letter case.

namespace esidh::render {

/// It heads the one column that stands for all the labels of an old name.
inline constexpr std::string_view joined_heading = "series";

/// The series that a report shows, and their names. With no wishes, that is all of them.
class SeriesChoice {
 public:
  SeriesChoice() = default;
  /// `names` has the new name for each old one, which is in lower case.
  SeriesChoice(std::vector<std::string> wishes, std::map<std::string, std::string> names)
      : wishes_(std::move(wishes)), names_(std::move(names)) {}

  /// Whether the words of some wish are all among these labels.
  bool admits(const std::vector<std::string>& labels);
  /// Replaces each old name that stands whole in the name of a series.
  std::string renamed(const std::string& name);
  /// Does that to a table's labels. The columns that one old name spans become one.
  void rename(Table& table);
  /// Throws Error if some wish has admitted nothing, or some old name was never met.
  void require_each_met() const;

 private:
  std::vector<std::string> wishes_;
  std::map<std::string, std::string> names_;
  std::set<std::string> wishes_met_, names_met_, words_seen_, labels_seen_;
};

/// Cuts each table down to the wished columns, in the order of the wishes. A wish takes the column with just
/// that heading or, if there is none, all that have its words. A table keeps its labels unless some of them
/// are wished, and likewise its other columns. Throws Error if a wish takes nothing from any table.
void choose_columns(std::vector<Section>& sections, const std::vector<std::string>& wishes);

}  // namespace esidh::render
