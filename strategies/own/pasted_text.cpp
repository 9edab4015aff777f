#include "strategies/own/pasted_text.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::strategies::pasted {
namespace {

using support::fail_input;

/// A % starts a comment, unless it numbers a result, as in "%3 = ".
bool starts_a_comment(std::string_view text) {
  if (text[0] != '%') return text[0] == '#' || text.starts_with("//");
  const std::size_t end = std::min(text.find_first_not_of("0123456789", 1), text.size());
  return end == 1 || !text.substr(end).starts_with(" =");
}

/// A backslash goes alone, unless it starts one of TeX's commands for the size of a bracket.
std::size_t length_of_command(std::string_view text) {
  const auto end = std::find_if_not(text.begin() + 1, text.end(), is_letter);
  const std::string_view rest(end, text.end());
  const std::size_t at = rest.starts_with('\\') ? 1 : 0;
  return at < rest.size() && is_one_of(rest[at], brackets) ? end - text.begin() : 1;
}

/// Blanks out comments, continuation marks, a spreadsheet's quotes, TeX's dollars and backslashes, and
/// no-break spaces. An arrow that assigns becomes an equals sign.
std::string without_clutter(std::string_view text) {
  std::string clean;
  while (!text.empty()) {
    std::size_t skipped = is_one_of(text[0], R"(\$~")") ? 1 : 0;
    if (text.starts_with("\xc2\xa0")) skipped = 2;
    if (starts_a_comment(text)) skipped = std::min(text.find_first_of("\r\n"), text.size());
    if (text.starts_with("/*")) skipped = std::min(text.find("*/"), text.size() - 2) + 2;
    if (text[0] == '\\') skipped = length_of_command(text);
    const bool is_arrow = text.starts_with("<-");
    if (is_arrow) skipped = 2;
    const char replacement = is_arrow ? '=' : ' ';
    clean += skipped == 0 ? text[0] : replacement;
    text.remove_prefix(std::max<std::size_t>(skipped, 1));
  }
  return clean;
}

/// Whether the brackets at these places give a size, an index or a type, and so are part of a name: those
/// before a label's end, as in "S[3] =", and those with a single item that a name or a list follows at once,
/// as in "[3]uint32{...}", "int[] S", "int S[3]{...}", "Array(3) [...]" and "Vector{Int}(...)".
bool is_part_of_a_name(std::string_view text, std::size_t open, std::size_t close) {
  const std::size_t next = text.find_first_not_of(support::white_space, close + 1);
  if (next == std::string_view::npos) return false;
  if (is_one_of(text[next], label_ends)) return true;
  const std::string_view inside = text.substr(open + 1, close - open - 1);
  if (has_one_of(inside, ",;") || count_numbers(inside) > 1) return false;
  if (next == close + 1 && is_letter(text[next])) return true;
  const bool follows_a_name = open > 0 && is_in_word(text[open - 1]);
  if (text[open] == '(' && text[next] == '[' && !has_one_of(inside, brackets)) return true;
  if (follows_a_name && is_letter(text[open + 1]) && text[next] == '(') return true;
  if (follows_a_name && text[open] == '[' && is_letter(text[next])) return true;
  return (follows_a_name || is_letter(text[open + 1])) && text[next] == '{';
}

/// Checks that the brackets match, and turns those that are part of a name into underscores.
void fold_sizes_into_names(std::string& text, std::string_view what) {
  constexpr std::size_t max_depth = 32;
  const auto fail = [&] {
    fail_input("the brackets of {} do not match; check that all of the list was pasted", what);
  };
  // Going backwards, the second size of "S[2][3] =" is a name by the time that the first is judged.
  std::vector<std::size_t> closes;
  for (std::size_t at = text.size(); at-- > 0;) {
    if (is_one_of(text[at], closers)) closes.push_back(at);
    if (closes.size() > max_depth)
      fail_input("the brackets of {} nest deeper than {} levels; give just the lists", what, max_depth);
    const std::size_t kind = openers.find(text[at]);
    if (kind == std::string_view::npos) continue;
    if (closes.empty() || text[closes.back()] != closers[kind]) fail();
    if (is_part_of_a_name(text, at, closes.back()))
      std::ranges::replace_if(std::span(text).subspan(at, closes.back() + 1 - at), std::not_fn(is_in_word),
                              '_');
    closes.pop_back();
  }
  if (!closes.empty()) fail();
}

/// Brackets that hold one number and nothing else, with the name that stands directly before them.
struct Single {
  std::size_t start;  ///< This is where the name starts, or else the opening bracket.
  std::size_t open;
  std::size_t close;
};

std::vector<Single> singles_in(std::string_view text) {
  const auto is_in_name = [](char c) { return is_in_word(c) || c == '.'; };
  std::vector<Single> all;
  for (std::size_t open = 0; open + 1 < text.size(); ++open) {
    if (!is_one_of(text[open], "([") || !is_digit(text[open + 1])) continue;
    Single single{open, open, open + 1};
    while (single.close < text.size() && is_in_name(text[single.close])) ++single.close;
    while (single.start > 0 && is_in_name(text[single.start - 1])) --single.start;
    if (text.substr(single.close).starts_with(closers[openers.find(text[open])])) all.push_back(single);
  }
  return all;
}

/// Such brackets are no list in two cases. In a run of calls, as in "int64(2), int64(1)", each is an entry.
/// At the start of a line of numbers, as in "[1] 2 1 1", they give an index.
void unwrap_entries(std::string& text) {
  const std::string before = text;
  const std::string_view view = before;
  const std::vector<Single> singles = singles_in(view);
  const auto blank = [&](std::size_t first, std::size_t last) {
    std::fill(&text[first], &text[last] + 1, ' ');
  };
  const auto name_of = [&](const Single& each) {
    return view.substr(each.start, each.open + 1 - each.start);
  };
  for (std::size_t i = 0; i < singles.size(); ++i) {
    const Single& single = singles[i];
    const std::size_t next = view.find_first_not_of(' ', single.close + 1);
    if (single.start == single.open) {
      const std::size_t last = view.substr(0, single.open).find_last_not_of(' ');
      const bool starts_line = last == view.npos || is_one_of(view[last], "\r\n");
      if (starts_line && next != view.npos && is_digit(view[next])) blank(single.open, single.close);
    } else if (i + 1 < singles.size() && view[single.open] == '(' &&
               name_of(singles[i + 1]) == name_of(single) &&
               support::trimmed(view.substr(single.close + 1, singles[i + 1].start - single.close - 1)) ==
                   ",") {
      for (const Single& entry : {single, singles[i + 1]}) {
        blank(entry.start, entry.open);
        blank(entry.close, entry.close);
      }
    }
  }
}

}  // namespace

std::string tidied(std::string_view text, std::string_view what) {
  std::string clean = without_clutter(text);
  unwrap_entries(clean);
  fold_sizes_into_names(clean, what);
  return clean;
}

}  // namespace esidh::strategies::pasted
