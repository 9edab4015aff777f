#include "render/tables/escapes.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <array>
#include <cstdint>
#include <map>

#include "render/tables/expressions.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

constexpr char32_t malformed = 0xffff;  // Unicode reserves it for such use.

struct Character {
  char32_t code;
  std::string_view bytes;
};

/// Removes the first character of UTF-8 text, or one byte if it is malformed.
Character take_character(std::string_view& text) {
  const char* end = text.data();
  char32_t code = malformed;
  try {
    code = utf8::next(end, text.data() + text.size());
  } catch (const utf8::exception&) {
    end = text.data() + 1;
  }
  const Character character{code, {text.data(), end}};
  text.remove_prefix(character.bytes.size());
  return character;
}

bool is_printable(char32_t code) {
  const auto within = [&](char32_t low, char32_t high) { return code >= low && code <= high; };
  const bool control = code < 0x20 || within(0x7f, 0x9f);
  const bool breaks_or_turns = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return !control && !breaks_or_turns && !within(0xfffe, malformed);
}

std::string latex_character(const Character& character) {
  // clang-format off
  static const std::map<char32_t, std::string_view> spelled = {
      {'\\', R"(\textbackslash{})"}, {'^', R"(\textasciicircum{})"}, {'~', R"($\sim$)"}, {'|', R"(\textbar{})"},
      {'<', R"(\textless{})"}, {'>', R"(\textgreater{})"}, {'"', R"(\texttt{\char34})"}, {'`', R"(\`{})"},
      {'[', "{[}"}, {']', "{]}"}, {'*', "{*}"}, {'-', "-{}"}, {U'–', "--{}"}, {U'—', "---{}"}, {U'\u00a0', "~"},
      {U'‘', "{`}"}, {U'’', "{'}"}, {U'“', "{``}"}, {U'”', "{''}"}, {U'…', R"(\dots{})"},
      {U'−', "$-$"}, {U'×', R"($\times$)"}, {U'÷', R"($\div$)"}, {U'·', R"($\cdot$)"}, {U'±', R"($\pm$)"},
      {U'≤', R"($\le$)"}, {U'≥', R"($\ge$)"}, {U'≈', R"($\approx$)"}, {U'→', R"($\to$)"}, {U'²', "$^2$"},
      {U'³', "$^3$"}, {U'ℓ', R"($\ell$)"}, {U'µ', R"($\mu$)"}, {U'μ', R"($\mu$)"}, {U'α', R"($\alpha$)"},
      {U'β', R"($\beta$)"}, {U'γ', R"($\gamma$)"}, {U'λ', R"($\lambda$)"}, {U'φ', R"($\phi$)"},
      {U'®', R"(\textregistered{})"}, {U'™', R"(\texttrademark{})"}};
  // clang-format on
  // These need another font encoding than the default one.
  constexpr std::u32string_view rare_letters = U"ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";

  const auto [code, bytes] = character;
  if (const auto found = spelled.find(code); found != spelled.end()) return std::string(found->second);
  if (is_one_of(bytes[0], "#$%&_{}")) return fmt::format("\\{}", bytes);
  const bool latin = code >= U'À' && code <= U'ſ' && rare_letters.find(code) == std::u32string_view::npos;
  if (code < 0x80 || latin) return std::string(bytes);
  return fmt::format("{{[}}U+{:04X}{{]}}", static_cast<std::uint32_t>(code));
}

std::string printable_words(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [code, bytes] = take_character(text);
    if (is_printable(code)) {
      out += bytes;
    } else {
      for (const unsigned char byte : bytes) out += fmt::format("\\x{:02x}", byte);
    }
  }
  return out;
}

std::string html_words(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    out += c == '&'   ? "&amp;"
           : c == '<' ? "&lt;"
           : c == '>' ? "&gt;"
           : c == '"' ? "&quot;"
                      : std::string(1, c);
  }
  return out;
}

std::string markdown_words(std::string_view text) {
  const std::string plain = printable(text);
  const std::size_t after_digits = plain.find_first_not_of("0123456789");
  std::string out;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const char c = plain[i];
    const std::string_view rest = std::string_view(plain).substr(i + 1);
    const bool starts_list = i == after_digits && is_one_of(c, "-+.)") && rest.starts_with(' ');
    const bool starts_rule = i == 0 && plain.starts_with("--");
    const bool makes_link = (c == ':' && rest.starts_with("//")) || (c == '.' && out.ends_with("www"));
    if (starts_list || starts_rule || makes_link || is_one_of(c, "\\`*_[]|~$#@")) out += '\\';
    out += is_one_of(c, "&<>") ? html_words({&c, 1}) : std::string(1, c);
  }
  return out;
}

std::string latex_words(std::string_view text) {
  // A long word may break after a sign, and must be able to break after so many characters.
  constexpr std::size_t long_word = 8;
  constexpr std::size_t longest_word = 18;
  const std::string plain = printable(text);
  std::size_t word = 0;
  std::string out;
  for (std::string_view rest = plain; !rest.empty();) {
    const Character character = take_character(rest);
    // Only a second hyphen makes a ligature.
    const std::string spelled =
        character.code == '-' && !rest.starts_with('-') ? "-" : latex_character(character);
    out += spelled;
    word = character.code == ' ' ? 0 : word + (spelled.starts_with("{[}U+") ? long_word : 1);
    if (word < (is_one_of(character.bytes[0], "-_/") ? long_word : longest_word) || rest.starts_with(' '))
      continue;
    out += R"(\allowbreak )";
    word = 0;
  }
  return out;
}

/// Escapes the words of a text, and sets the expressions in it.
std::string with_mathematics(std::string_view text, std::string (*escape)(std::string_view),
                             std::string (*set)(std::string_view)) {
  std::string out;
  for (const auto& [piece, is_expression] : pieces_of(text)) out += (is_expression ? set : escape)(piece);
  return out;
}

std::string raised_in_unicode(std::string_view exponent) {
  constexpr std::array digits = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (exponent.find_first_not_of("0123456789") != std::string_view::npos) return fmt::format("^{}", exponent);
  std::string out;
  for (const char digit : exponent) out += digits.at(digit - '0');
  return out;
}

std::string in_unicode(std::string_view plain) { return typeset(plain, {raised_in_unicode, "·", "−"}); }

std::string in_html(std::string_view plain) {
  return typeset(plain,
                 {[](std::string_view power) { return "<sup>" + in_html(power) + "</sup>"; }, "·", "−"});
}

std::string raised_in_latex(std::string_view exponent) {
  return "^{" + typeset(exponent, {raised_in_latex, R"({\cdot})", "-"}) + '}';
}

/// Only a product that is longer than the usual primes may break.
std::string in_latex(std::string_view plain) {
  constexpr std::size_t longest_whole = 32;
  const char* times = plain.size() > longest_whole ? R"({\cdot}$\allowbreak$)" : R"({\cdot})";
  return '$' + typeset(plain, {raised_in_latex, times, "{-}"}) + '$';
}

}  // namespace

std::string printable(std::string_view text) { return printable_words(unmarked(text)); }
std::string figure_text(std::string_view text) { return with_mathematics(text, printable_words, in_unicode); }
std::string html_text(std::string_view text) { return with_mathematics(text, html_words, in_html); }
std::string latex_text(std::string_view text) { return with_mathematics(text, latex_words, in_latex); }
std::string markdown_text(std::string_view text) {
  return with_mathematics(support::trimmed(text), markdown_words, in_html);
}

std::string csv_text(std::string_view text) {
  std::string field = printable(text);
  const std::string_view core = support::trimmed(field);
  if (core.size() > 1 && is_one_of(core[0], "=+-@")) field.insert(field.begin(), '\'');
  if (field.find_first_of("\",;") == std::string::npos) return field;
  std::string quoted = "\"";
  for (const char c : field) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace esidh::render
