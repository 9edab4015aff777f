#include "core/numbers/notation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.hpp"

namespace esidh::core {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// Other ways to write the same. Where one begins with another, the longer comes first.
constexpr auto spellings = std::to_array<Spelling>({
    // clang-format off
    // These are Python's and Sage's, and Magma's way to break a long number.
    {"**", "^"}, {"Integer(", "("}, {"ZZ(", "("}, {"\\\r\n", ""}, {"\\\n", ""},
    // These are LaTeX's.
    {"\\cdot", "*"}, {"\\times", "*"}, {"\\ast", "*"}, {"\\imath", "i"}, {"\\ll", "<<"}, {"{", "("}, {"}", ")"},
    {"\\left", ""}, {"\\right", ""}, {"\\bigl", ""}, {"\\bigr", ""}, {"\\mathrm", ""}, {"\\mathtt", ""},
    {"\\mathbf", ""}, {"\\texttt", ""}, {"\\!", ""}, {"\\,", " "}, {"\\;", " "}, {"\\:", " "}, {"\\ ", " "},
    {"\\quad", " "}, {"~", " "}, {"$", " "}, {"\\(", " "}, {"\\)", " "}, {"\\[", " "}, {"\\]", " "}, {"\\\\", " "},
    // These are those of typeset text.
    {"\u00b7", "*"}, {"\u22c5", "*"}, {"\u2219", "*"}, {"\u2022", "*"}, {"\u00d7", "*"}, {"\u2217", "*"},
    {"\u2212", "-"}, {"\u2013", "-"}, {"\U0001d456", "i"}, {"\u00a0", " "}, {"\u2009", " "}, {"\u202f", " "},
    {"\ufeff", ""},
    // clang-format on
});
constexpr std::array<std::string_view, 10> superscripts{"\u2070", "\u00b9", "\u00b2", "\u00b3", "\u2074",
                                                        "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};

/// The length of a leading "p =", "p_{434} :=" or "const uint64_t p =". An equation such as "p + 1 =" is
/// none: its right side is another number.
std::size_t assignment_length(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) return 0;
  const std::string left = support::lower_case(support::trimmed(text.substr(0, equals)));
  const bool is_name = left.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_():& \t\\") == left.npos;
  return is_name && !left.empty() && left[0] >= 'a' && left[0] <= 'z' ? equals + 1 : 0;
}

}  // namespace

PlainText::PlainText(std::string_view printed) {
  int character = 1;
  bool raised = false;
  const auto add = [&](std::string_view piece) {
    text += piece;
    origins.resize(text.size(), character);
  };
  while (!printed.empty()) {
    const auto* const digit =
        std::ranges::find_if(superscripts, [&](auto each) { return printed.starts_with(each); });
    const auto* const spelling =
        std::ranges::find_if(spellings, [&](auto each) { return printed.starts_with(each.first); });
    const bool was_raised = std::exchange(raised, digit != superscripts.end());
    if (raised != was_raised) add(raised ? "^" : " ");
    const std::string_view taken = raised                        ? *digit
                                   : spelling != spellings.end() ? spelling->first
                                                                 : printed.substr(0, 1);
    if (raised) {
      add(std::string(1, static_cast<char>('0' + (digit - superscripts.begin()))));
    } else {
      add(spelling != spellings.end() ? spelling->second : taken);
    }
    character +=
        static_cast<int>(std::ranges::count_if(taken, [](char byte) { return (byte & 0xc0) != 0x80; }));
    printed.remove_prefix(taken.size());
  }
  origins.push_back(character);

  // Blanks take the place of what is left out, so that the origins stay right.
  std::fill_n(text.begin(), assignment_length(text), ' ');
  const std::size_t last = text.find_last_not_of(support::white_space);
  if (last != std::string::npos && std::string_view(";.,").find(text[last]) != std::string_view::npos)
    text[last] = ' ';
}

}  // namespace esidh::core
