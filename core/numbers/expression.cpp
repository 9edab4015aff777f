#include "core/numbers/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <utility>

#include "core/numbers/integers.hpp"
#include "support/errors.hpp"

namespace esidh::core {
namespace {

/// Other ways to write the operators: Python's, LaTeX's and those of typeset text.
constexpr std::array<std::pair<std::string_view, std::string_view>, 24> spellings{
    {{"**", "^"},     {"\\cdot", "*"}, {"\\times", "*"}, {"\\left", ""},  {"\\right", ""}, {"\\,", " "},
     {"\\;", " "},    {"\\!", ""},     {"\\ ", " "},     {"$", " "},      {"{", "("},      {"}", ")"},
     {"\u00b7", "*"}, {"\u22c5", "*"}, {"\u2219", "*"},  {"\u2022", "*"}, {"\u00d7", "*"}, {"\u2217", "*"},
     {"\u2212", "-"}, {"\u2013", "-"}, {"\u00a0", " "},  {"\u2009", " "}, {"\u202f", " "}, {"\ufeff", ""}}};
constexpr std::array<std::string_view, 10> superscripts{"\u2070", "\u00b9", "\u00b2", "\u00b3", "\u2074",
                                                        "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};

/// The text in plain operators, without a leading "p =".
std::string plain(std::string_view text) {
  if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
    const std::size_t name = text.find_first_not_of(" $");
    if (text[name] == 'p' || text[name] == 'P') text.remove_prefix(equals + 1);
  }
  std::string result;
  bool raised = false;
  while (!text.empty()) {
    const auto* const digit = std::find_if(superscripts.begin(), superscripts.end(),
                                           [&](auto each) { return text.starts_with(each); });
    const auto* const spelling = std::find_if(spellings.begin(), spellings.end(),
                                              [&](auto each) { return text.starts_with(each.first); });
    const bool was_raised = std::exchange(raised, digit != superscripts.end());
    if (raised != was_raised) result += raised ? '^' : ' ';
    if (raised) {
      result += static_cast<char>('0' + (digit - superscripts.begin()));
      text.remove_prefix(digit->size());
    } else {
      result += spelling != spellings.end() ? spelling->second : text.substr(0, 1);
      text.remove_prefix(spelling != spellings.end() ? spelling->first.size() : 1);
    }
  }
  return result;
}

class Parser {
 public:
  Parser(std::string_view text, int max_bits) : text_(text), max_bits_(max_bits) {}

  mpz_class whole() {
    mpz_class value = sum();
    skip_spaces();
    if (at_ < text_.size()) fail(fmt::format("character {} is out of place", at_ + 1));
    if (bit_length(value) > max_bits_) too_large();
    return value;
  }

 private:
  static constexpr int max_depth = 32;

  [[noreturn]] static void fail(const std::string& why) { throw std::invalid_argument(why); }
  [[noreturn]] void too_large() const {
    fail(fmt::format("it is larger than the limit of {} bits", max_bits_));
  }

  /// One bit of grace lets 2^max_bits - 1 be written as that.
  [[nodiscard]] mpz_class bounded(mpz_class value) const {
    if (bit_length(value) > max_bits_ + 1) too_large();
    return value;
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  mpz_class sum() {
    mpz_class value = product();
    while (true) {
      const bool plus = accept("+");
      if (!plus && !accept("-")) return value;
      value = bounded(value + (plus ? 1 : -1) * product());
    }
  }

  mpz_class product() {
    mpz_class value = power();
    while (accept("*")) value = bounded(value * power());
    return value;
  }

  mpz_class power() {
    mpz_class base = atom();
    if (!accept("^")) return base;
    const mpz_class exponent = atom();
    if (exponent < 0) fail("it has a negative exponent");
    if (exponent * std::max(bit_length(base) - 1, 1) > max_bits_ + 1) too_large();
    mpz_pow_ui(base.get_mpz_t(), base.get_mpz_t(), exponent.get_ui());
    return bounded(base);
  }

  mpz_class atom() {
    if (!accept("(")) return number();
    if (++depth_ > max_depth) fail(fmt::format("it nests deeper than {} levels", max_depth));
    mpz_class value = sum();
    if (!accept(")")) fail("a parenthesis is not closed");
    --depth_;
    return value;
  }

  mpz_class number() {
    const bool hex = accept("0x") || accept("0X");
    const std::size_t end =
        std::min(text_.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789", at_), text_.size());
    if (end == at_) fail(fmt::format("a number is missing at character {}", at_ + 1));
    const std::string digits(text_.substr(at_, end - at_));
    at_ = end;
    return bounded(mpz_class(digits, hex ? 16 : 10));
  }

  std::string_view text_;
  int max_bits_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

mpz_class evaluate_expression(std::string_view text, int max_bits) {
  constexpr std::size_t max_length = 1 << 16;
  if (text.size() > max_length)
    throw std::invalid_argument(fmt::format("it is longer than {} characters", max_length));
  const std::string plain_text = plain(text);
  return Parser(plain_text, max_bits).whole();
}

mpz_class read_positive(std::string_view expression, int max_bits) {
  try {
    mpz_class value = evaluate_expression(expression, max_bits);
    if (value < 1) throw std::invalid_argument("it is not positive");
    return value;
  } catch (const std::invalid_argument& error) {
    support::fail_input("cannot use the number {}: {}; write one like 2^216*3^137-1",
                        support::in_quotes(expression), error.what());
  }
}

}  // namespace esidh::core
