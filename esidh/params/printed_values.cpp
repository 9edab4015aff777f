#include "esidh/params/printed_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/numbers/expression.hpp"

namespace esidh::detail {
namespace {

/// One value under one key, for its messages.
struct Printed {
  const support::JsonReader& object;
  const std::string& key;

  /// A parser turns a long number without quotes into a rounded one, which is so refused.
  [[nodiscard]] std::string text_of(const nlohmann::json& value, std::string_view expectation) const {
    object.expect(value.is_string() || value.is_number_integer(), key, expectation);
    return value.is_string() ? value.get<std::string>() : value.dump();
  }

  template <class Evaluate>
  [[nodiscard]] auto evaluated(Evaluate evaluate, const std::string& text) const {
    try {
      return evaluate(text, core::max_prime_bits);
    } catch (const std::invalid_argument& error) {
      object.fail(key, fmt::format("cannot be read: {}", error.what()));
    }
  }

  [[nodiscard]] core::Gaussian element(const nlohmann::json& value, const mpz_class& p) const {
    constexpr std::string_view expectation =
        R"(like "329*i + 423", or a list of a real and an imaginary part, each in quotes)";
    if (value.is_array()) {
      object.expect(value.size() == 2, key, expectation);
      return {evaluated(core::evaluate_expression, text_of(value[0], expectation)),
              evaluated(core::evaluate_expression, text_of(value[1], expectation))};
    }
    core::Gaussian parts = evaluated(core::evaluate_element, text_of(value, expectation));
    for (mpz_class* part : {&parts.real, &parts.imaginary}) {
      if (*part < 0) *part += p;
    }
    return parts;
  }
};

/// The pieces of "(a, b)" or "(a : b : c)", without a name before it. There are none if it has no such
/// brackets.
nlohmann::json coordinates_in(std::string_view text) {
  const std::size_t open = text.find_first_of("([", text.find('=') + 1);
  const std::size_t close = text.find_last_of(")]");
  nlohmann::json pieces = nlohmann::json::array();
  if (open == text.npos || close == text.npos || close < open) return pieces;
  if (text.find_first_not_of(" \t\r\n$;.,", close + 1) != text.npos) return pieces;
  std::string piece;
  for (const char c : text.substr(open + 1, close - open - 1)) {
    // LaTeX's \, and \: are blanks.
    if ((c == ',' || c == ':') && !piece.ends_with('\\')) {
      pieces.push_back(std::exchange(piece, ""));
    } else {
      piece += c;
    }
  }
  pieces.push_back(piece);
  return pieces;
}

}  // namespace

mpz_class read_integer(const support::JsonReader& object, const std::string& key) {
  const Printed printed{object, key};
  return printed.evaluated(core::evaluate_expression,
                           printed.text_of(object.member(key), "a number, in quotes"));
}

core::Gaussian read_element(const support::JsonReader& object, const std::string& key, const mpz_class& p) {
  return Printed{object, key}.element(object.member(key), p);
}

bool is_point(const nlohmann::json& value) {
  if (value.is_string()) return coordinates_in(value.get<std::string>()).size() > 1;
  return value.is_array() && std::any_of(value.begin(), value.end(), [](const nlohmann::json& each) {
           return each.is_array() ||
                  (each.is_string() && each.get<std::string>().find('i') != std::string::npos);
         });
}

PrintedPoint read_point(const support::JsonReader& object, const std::string& key, const mpz_class& p) {
  const Printed printed{object, key};
  const nlohmann::json& value = object.member(key);
  const nlohmann::json coordinates = value.is_string() ? coordinates_in(value.get<std::string>()) : value;
  const bool is_affine =
      coordinates.is_array() &&
      (coordinates.size() == 2 ||
       (coordinates.size() == 3 && printed.element(coordinates[2], p) == core::Gaussian{1, 0}));
  object.expect(is_affine, key, R"x(a point like "(100*i + 248, 304*i + 199)", or Sage's "(x : y : 1)")x");
  return {printed.element(coordinates[0], p), printed.element(coordinates[1], p)};
}

}  // namespace esidh::detail
