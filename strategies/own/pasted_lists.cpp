#include "strategies/own/pasted_lists.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "strategies/own/pasted_text.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::strategies {
namespace {

using namespace pasted;
using support::fail_input;
using support::in_quotes;

/// The longest chain has a few thousand steps, and so a list of a few thousand entries.
constexpr std::size_t max_text_bytes = 1 << 20;

/// These may follow a list without brackets. The full stop ends a paper's sentence.
constexpr std::string_view fillers = " \t\r\n,;.";
/// Beside a list, these would compute another list from it.
constexpr std::string_view operators = "+-*/^|";

struct Piece {
  std::string label;
  std::string_view numbers;
};

/// The innermost brackets hold the lists. Labels and names around them are skipped, whatever their language.
/// A number or an operator there is refused, since it may belong to the list or change it.
class Cutter {
 public:
  explicit Cutter(std::string_view what) : what_(what) {}

  /// The brackets of the text must match.
  std::vector<Piece> pieces(std::string_view text) {
    has_one_of(text, brackets) ? cut_groups(text) : cut_bare(text);
    if (pieces_.empty()) fail_input("{} is empty; give a list of numbers such as 2, 1, 1", what_);
    return std::move(pieces_);
  }

 private:
  /// A label holds until the next one in the same brackets. One that names no party leaves the choice to the
  /// label of those brackets.
  void set_label(std::string_view text, bool is_marked) {
    std::string label = support::lower_case(text.substr(text.size() - std::min(text.size(), longest_label)));
    if (label.find("alice") != std::string::npos || label.find("bob") != std::string::npos) {
      labels_.back() = std::move(label);
    } else if (is_marked) {
      labels_.back() = labels_.size() > 1 ? labels_[labels_.size() - 2] : "";
    }
  }

  void add(std::string_view numbers) {
    if (pieces_.size() == max_lists)
      fail_input("{} has more than {} lists; give one for each prime", what_, max_lists);
    pieces_.push_back({labels_.back(), numbers});
  }

  /// Without brackets, a list runs on to the next line that has a label.
  void cut_bare(std::string_view text) {
    while (true) {
      const std::size_t mark = text.find_first_of(label_ends);
      const std::size_t line =
          mark == std::string_view::npos ? text.size() : text.find_last_of("\r\n", mark) + 1;
      const std::string_view numbers = text.substr(0, line);
      if (const std::size_t last = numbers.find_last_not_of(fillers); last != std::string_view::npos)
        add(numbers.substr(0, last + 1));
      if (mark == std::string_view::npos) return;
      if (mark > line) set_label(text.substr(line, mark - line), true);
      text.remove_prefix(mark + 1);
    }
  }

  /// Takes each stretch of text between two brackets in turn.
  void cut_groups(std::string_view text) {
    for (bool follows_opener = false;;) {
      const std::size_t end = text.find_first_of(brackets);
      const std::string_view stretch = text.substr(0, end);
      if (end == std::string_view::npos) return skip_after_list(stretch);
      const bool opens = is_one_of(text[end], openers);
      if (opens) {
        skip_before_list(stretch);
        labels_.push_back(labels_.back());
      } else {
        follows_opener ? add(stretch) : skip_after_list(stretch);
        labels_.pop_back();
      }
      follows_opener = opens;
      text.remove_prefix(end + 1);
    }
  }

  /// A label may hold anything. So may a prompt or a type that ends in >, such as "array<int, 3>".
  void skip_before_list(std::string_view text) {
    const std::string_view names = text.substr(text.find_last_of("=:>") + 1);
    const bool calls_a_method = names.size() > 1 && names[0] == '.' && is_letter(names[1]);
    if (calls_a_method || may_change_a_list(names)) refuse(names);
    set_label(text, has_one_of(text, label_ends));
  }

  /// Names may follow a list only in a setting, such as "dtype=uint32".
  void skip_after_list(std::string_view text) const {
    if (may_change_a_list(text) || (std::ranges::any_of(text, is_letter) && !has_one_of(text, label_ends)))
      refuse(text);
  }

  static bool may_change_a_list(std::string_view text) {
    const auto is_beyond_ascii = [](char c) { return static_cast<unsigned char>(c) > '~'; };
    return count_numbers(text) > 0 || has_one_of(text, operators) ||
           std::ranges::any_of(text, is_beyond_ascii);
  }

  [[noreturn]] void refuse(std::string_view text) const {
    fail_input("{} has {} outside its lists; remove it, or make it a comment", what_,
               in_quotes(support::trimmed(text)));
  }

  static constexpr std::size_t max_lists = 1000;
  static constexpr std::size_t longest_label = 200;

  std::string_view what_;
  std::vector<std::string> labels_{""};  ///< There is one for the whole text, and one for each open bracket.
  std::vector<Piece> pieces_;
};

/// Whether this may follow the digits of a whole number, as a type such as UL, _u32, i64 or n does.
bool is_type_suffix(std::string_view text) {
  if (text.empty() || text == "n") return true;
  if (text.size() > 1 && text[0] == '_') text.remove_prefix(1);
  return is_one_of(text[0], text.size() > 1 ? "uUlLi" : "uUlL") && std::ranges::all_of(text, is_in_word);
}

/// Reads a whole number that may be written as a real one, such as 2.0 or 1.2e+01.
std::from_chars_result read_whole(std::string_view word, int& number) {
  const char* const end = word.data() + word.size();
  if (word.starts_with("0x") || word.starts_with("0X"))
    return std::from_chars(word.data() + 2, end, number, 16);
  double real = 0;
  const std::from_chars_result as_real = std::from_chars(word.data(), end, real);
  // In many countries, 1.000 is a thousand.
  if (word.ends_with(".000") || as_real.ec != std::errc() || !(std::abs(real) < 1e9) ||
      real != std::floor(real))
    return std::from_chars(word.data(), end, number);
  number = static_cast<int>(real);
  return as_real;
}

std::vector<int> numbers_in(std::string_view text, std::string_view what) {
  std::vector<int> list;
  for (text = support::trimmed(text); !text.empty();) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;"));
    const char* const end = word.data() + word.size();
    const auto [stop, error] = read_whole(word, list.emplace_back());
    if (error == std::errc::result_out_of_range)
      fail_input("entry {} of {} is {}, which is out of range; give a number below that of the leaves",
                 list.size(), what, in_quotes(word));
    if (error != std::errc() || !is_type_suffix({stop, end}))
      fail_input("entry {} of {} is {}; give a whole number, and a comma or a blank after it", list.size(),
                 what, word.empty() ? "empty" : in_quotes(word));
    text = support::trimmed(text.substr(word.size()));
    if (text.starts_with(',') || text.starts_with(';')) text = support::trimmed(text.substr(1));
  }
  // No tree has the entry 0, so zeros at the end only fill a row of a table.
  while (!list.empty() && list.back() == 0) list.pop_back();
  return list;
}

}  // namespace

std::vector<std::vector<int>> read_pasted_lists(std::string_view text, std::string_view what,
                                                std::string_view party) {
  if (text.size() > max_text_bytes)
    fail_input(
        "{} is too long: it has over {} MiB; give a list with one entry fewer than the chain has steps", what,
        max_text_bytes >> 20);
  const std::string clean = tidied(text, what);
  const std::string_view other = party == "alice" ? "bob" : "alice";
  std::vector<std::vector<int>> lists;
  for (const auto& [label, numbers] : Cutter(what).pieces(clean)) {
    if (party.empty() || label.find(other) == std::string::npos) lists.push_back(numbers_in(numbers, what));
  }
  if (lists.empty()) fail_input("every list of {} is labelled for {}; give one for {}", what, other, party);
  return lists;
}

}  // namespace esidh::strategies
