#pragma once

#include <set>
#include <string>
#include <vector>

namespace esidh::render {

/// The series that a report shows. With no wishes, that is all of them.
class SeriesChoice {
 public:
  SeriesChoice() = default;
  /// A wish is one word or several, such as "p765 crt", in any letter case.
  explicit SeriesChoice(std::vector<std::string> wishes) : wishes_(std::move(wishes)) {}

  /// Whether the words of some wish are all among these labels.
  bool admits(const std::vector<std::string>& labels);
  /// Throws Error if some wish has admitted nothing.
  void require_each_met() const;

 private:
  std::vector<std::string> wishes_;
  std::set<std::string> met_;
  std::set<std::string> words_seen_;
};

}  // namespace esidh::render
