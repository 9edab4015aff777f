#include "core/numbers/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/numbers/notation.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::core {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view hex_digits = "0123456789abcdefABCDEF";

/// Evaluates in the Gaussian integers. Only an element of Fp2 may have an i, or begin with a minus.
class Parser {
 public:
  Parser(std::string_view printed, int max_bits, bool of_element)
      : plain_(within_length(printed)), text_(plain_.text), max_bits_(max_bits), of_element_(of_element) {}

  Gaussian whole() {
    Gaussian value = shifted();
    skip_spaces();
    if (at_ < text_.size()) fail_here(fmt::format("character {} is out of place", plain_.origins[at_]));
    if (bits_of(value) > max_bits_) too_large();
    return value;
  }

 private:
  static constexpr int max_depth = 32;

  [[noreturn]] static void fail(const std::string& why) { throw std::invalid_argument(why); }
  [[noreturn]] void too_large() const {
    fail(fmt::format("it is larger than the limit of {} bits", max_bits_));
  }

  /// Adds what the writer probably meant, where the text shows it.
  [[noreturn]] void fail_here(const std::string& why) const {
    const std::string_view rest = text_.substr(at_);
    const bool looks_like_hex = text_.find_first_not_of(fmt::format("{} \t\r\n", hex_digits)) == text_.npos &&
                                text_.find_first_of(hex_digits.substr(10)) != text_.npos;
    if (looks_like_hex) fail(why + " (if the number is hex, add 0x before it)");
    if (rest.starts_with(','))
      fail(why + " (write one number, and not a list of its limbs or groups of digits)");
    if (text_.find('=') != text_.npos) fail(why + " (write the number itself, and not an equation)");
    if (of_element_ && !rest.empty() && support::lower_case(rest)[0] >= 'a' &&
        support::lower_case(rest)[0] <= 'z')
      fail(why +
           " (only fields whose generator i has i^2 = -1 are supported, such as Sage's with modulus=x^2+1)");
    fail(why);
  }

  static std::string_view within_length(std::string_view text) {
    constexpr std::size_t max_length = 1 << 16;
    if (text.size() > max_length) fail(fmt::format("it is longer than {} characters", max_length));
    return text;
  }

  static int bits_of(const Gaussian& value) {
    return std::max(bit_length(value.real), bit_length(value.imaginary));
  }

  /// One bit of grace lets 2^max_bits - 1 be written as that.
  [[nodiscard]] Gaussian bounded(Gaussian value) const {
    if (bits_of(value) > max_bits_ + 1) too_large();
    return value;
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(support::white_space, at_), text_.size()); }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  [[nodiscard]] bool next_is(std::string_view characters) const {
    return at_ < text_.size() && characters.find(text_[at_]) != std::string_view::npos;
  }

  [[nodiscard]] Gaussian raised(const Gaussian& base, const Gaussian& exponent) const {
    if (base.imaginary != 0 || exponent.imaginary != 0) fail("it has a power with i in it");
    if (exponent.real < 0) fail("it has a negative exponent");
    if (exponent.real * std::max(bit_length(base.real) - 1, 1) > max_bits_ + 1) too_large();
    Gaussian power;
    mpz_pow_ui(power.real.get_mpz_t(), base.real.get_mpz_t(), exponent.real.get_ui());
    return bounded(power);
  }

  [[nodiscard]] Gaussian times(const Gaussian& a, const Gaussian& b) const {
    return bounded(
        {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real});
  }

  /// A shift binds more loosely than a sum, as in C and Python.
  Gaussian shifted() {
    Gaussian value = sum();
    while (accept("<<")) value = times(value, raised({2, 0}, sum()));
    return value;
  }

  Gaussian sum() {
    skip_spaces();
    Gaussian value = of_element_ && next_is("-") ? Gaussian() : product();
    while (true) {
      const bool plus = accept("+");
      if (!plus && !accept("-")) return value;
      const Gaussian term = times({plus ? 1 : -1, 0}, product());
      value = bounded({value.real + term.real, value.imaginary + term.imaginary});
    }
  }

  Gaussian product() {
    Gaussian value = power();
    while (accept("*") || factor_follows()) value = times(value, power());
    return value;
  }

  /// Papers leave out the sign of a product. Two bare numbers are no product, since "1 024" is one number,
  /// and nor is anything whose second number begins with a zero.
  [[nodiscard]] bool factor_follows() const {
    return next_is("(") || (of_element_ && next_is("iI")) || (!after_bare_number_ && next_is("123456789"));
  }

  Gaussian power() {
    Gaussian base = atom();
    if (!accept("^")) return base;
    const Gaussian exponent = atom();
    after_bare_number_ = false;
    return raised(base, exponent);
  }

  Gaussian atom() {
    after_bare_number_ = false;
    if (of_element_ && (accept("i") || accept("I"))) return {0, 1};
    if (!accept("(")) return number();
    if (++depth_ > max_depth) fail(fmt::format("it nests deeper than {} levels", max_depth));
    Gaussian value = shifted();
    if (!accept(")")) {
      if (at_ == text_.size()) fail("a parenthesis is not closed");
      fail_here(fmt::format("character {} is out of place", plain_.origins[at_]));
    }
    --depth_;
    after_bare_number_ = false;
    return value;
  }

  [[nodiscard]] std::size_t end_of_digits(std::size_t from, std::string_view alphabet) const {
    return std::min(text_.find_first_not_of(alphabet, from), text_.size());
  }

  Gaussian number() {
    const bool hex = accept("0x") || accept("0X");
    const std::string_view alphabet = hex ? hex_digits : decimal_digits;
    if (!next_is(alphabet))
      fail_here(fmt::format("a number is missing at character {}", plain_.origins[at_]));
    std::string digits;
    for (std::size_t start = at_; start != text_.npos;) {
      at_ = end_of_digits(start, alphabet);
      digits += text_.substr(start, at_ - start);
      // Programs group digits with _ or ', and specifications print hex in whole words.
      const std::size_t group = next_is("_'") ? at_ + 1 : end_of_digits(at_, support::white_space);
      const std::size_t length = end_of_digits(group, alphabet) - group;
      start = (next_is("_'") ? length > 0 : hex && length > 0 && length % 8 == 0) ? group : text_.npos;
    }
    at_ = end_of_digits(at_, "uUlL");  // These are C's suffixes.
    after_bare_number_ = true;
    return bounded({mpz_class(digits, hex ? 16 : 10), 0});
  }

  PlainText plain_;
  std::string_view text_;
  int max_bits_;
  bool of_element_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool after_bare_number_ = false;
};

}  // namespace

mpz_class evaluate_expression(std::string_view text, int max_bits) {
  return Parser(text, max_bits, false).whole().real;
}

Gaussian evaluate_element(std::string_view text, int max_bits) {
  return Parser(text, max_bits, true).whole();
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
