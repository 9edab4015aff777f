#include "core/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "core/integers.hpp"

namespace esidh::core {
namespace {

class Parser {
 public:
  Parser(std::string_view text, int max_bits) : text_(text), max_bits_(max_bits) {}

  mpz_class whole() {
    if (text_.size() > max_length) fail(fmt::format("it is longer than {} characters", max_length));
    mpz_class value = sum();
    skip_spaces();
    if (at_ < text_.size()) fail(fmt::format("character {} is out of place", at_ + 1));
    if (bit_length(value) > max_bits_) too_large();
    return value;
  }

 private:
  static constexpr std::size_t max_length = 1 << 16;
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

mpz_class evaluate_expression(std::string_view text, int max_bits) { return Parser(text, max_bits).whole(); }

}  // namespace esidh::core
