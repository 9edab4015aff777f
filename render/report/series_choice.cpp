#include "render/report/series_choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "render/tables/columns.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::render {

bool SeriesChoice::admits(const std::vector<std::string>& labels) {
  std::set<std::string> words;
  for (const std::string& label : labels) {
    for (const std::string& word : words_of(support::lower_case(label))) words.insert(word);
  }
  words_seen_.insert(words.begin(), words.end());
  bool admitted = wishes_.empty();
  for (const std::string& wish : wishes_) {
    if (!std::ranges::all_of(words_of(support::lower_case(wish)),
                             [&](const std::string& word) { return words.contains(word); }))
      continue;
    met_.insert(wish);
    admitted = true;
  }
  return admitted;
}

void SeriesChoice::require_each_met() const {
  for (const std::string& wish : wishes_) {
    if (met_.contains(wish)) continue;
    support::fail_input("no run or plan has the series {}; {}", support::in_quotes(wish),
                        words_seen_.empty() ? "leave out --series"
                                            : fmt::format("name one by some of these words: {}",
                                                          fmt::join(words_seen_, " ")));
  }
}

}  // namespace esidh::render
