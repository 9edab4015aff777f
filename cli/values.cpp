#include "cli/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <stdexcept>

#include "core/numbers/expression.hpp"
#include "support/errors.hpp"

namespace esidh::cli {
namespace {

template <class T, class... Base>
bool read_all(std::string_view text, T& value, Base... base) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value, base...);
  return result.ec == std::errc{} && result.ptr == end;
}

}  // namespace

std::uint64_t parse_integer(std::string_view option, std::string_view text, std::uint64_t min,
                            std::uint64_t max) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  std::uint64_t value = 0;
  if (!read_all(text.substr(hex ? 2 : 0), value, hex ? 16 : 10) || value < min || value > max) {
    support::fail_input("{} cannot be '{}'; give an integer from {} to {}", option, text, min, max);
  }
  return value;
}

double parse_positive_number(std::string_view option, std::string_view text, double max) {
  double value = 0;
  const bool in_range = read_all(text, value) && value > 0 && value <= max;
  if (!in_range) {
    support::fail_input("{} cannot be '{}'; give a number such as 2.5, above 0 and at most {}", option, text,
                        max);
  }
  return value;
}

std::vector<std::string> parse_list(std::string_view option, std::string_view text) {
  std::vector<std::string> items;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view item = text.substr(start, end - start);
    const std::size_t first = item.find_first_not_of(' ');
    if (first == std::string_view::npos) {
      support::fail_input("{} has an empty item in '{}'; put one comma between items", option, text);
    }
    items.emplace_back(item.substr(first, item.find_last_not_of(' ') + 1 - first));
    start = end + 1;
  }
  return items;
}

std::vector<std::string> parse_file_list(std::string_view option, const std::string& text) {
  std::error_code absent;
  const bool is_one =
      (option == "--variant" && text.starts_with('{')) || std::filesystem::exists(text, absent);
  return is_one ? std::vector{text} : parse_list(option, text);
}

std::vector<int> parse_integer_list(std::string_view option, std::string_view text, int min, int max) {
  const auto integer = [&](std::string_view digits) {
    return static_cast<int>(parse_integer(option, digits, min, max));
  };
  std::vector<int> values;
  for (const std::string& item : parse_list(option, text)) {
    const std::size_t dots = item.find("..");
    const int first = integer(item.substr(0, dots));
    const int last = dots == std::string::npos ? first : integer(item.substr(dots + 2));
    if (last < first) {
      support::fail_input("{} has the backward range '{}'; write {}..{}", option, item, last, first);
    }
    for (int value = first; value <= last; ++value) {
      if (std::find(values.begin(), values.end(), value) == values.end()) values.push_back(value);
    }
  }
  return values;
}

std::vector<double> parse_speeds(std::string_view option, std::string_view text, int max_count) {
  std::vector<double> speeds;
  for (const std::string_view item : parse_list(option, text)) {
    const std::size_t times = item.find_first_of("xX*");
    const bool is_repeated = times != std::string_view::npos;
    const std::uint64_t count = is_repeated
                                    ? parse_integer(fmt::format("a count in {}", option),
                                                    support::trimmed(item.substr(0, times)), 1, max_count)
                                    : 1;
    speeds.insert(
        speeds.end(), count,
        parse_positive_number(option, is_repeated ? support::trimmed(item.substr(times + 1)) : item, 1e6));
    if (std::ssize(speeds) > max_count)
      support::fail_input("{} lists more than {} cores; list fewer", option, max_count);
  }
  return speeds;
}

core::Gaussian parse_element(std::string_view option, std::string_view text, const mpz_class& p) {
  core::Gaussian parts;
  try {
    parts = core::evaluate_element(text, core::max_prime_bits);
  } catch (const std::invalid_argument& error) {
    const std::string shown = support::in_quotes(text);
    if (text.find("Mod(") != text.npos) {
      support::fail_input("{} cannot be {}: it has PARI's Mod; print it with liftall(), like 329*i + 423",
                          option, shown);
    }
    if (text.find_first_of("([") < text.find_first_of(",:") && text.find_first_of(",:") != text.npos) {
      support::fail_input(
          "{} cannot be {}: that may be a point or the two parts of an element; write one element like "
          "329*i + 423, and for a point its x alone",
          option, shown);
    }
    support::fail_input("{} cannot be {}: {}; write an element like 329*i + 423", option, shown,
                        error.what());
  }
  // A larger part most likely belongs to another prime, which reducing it would hide.
  if (abs(parts.real) >= p || abs(parts.imaginary) >= p) {
    support::refuse("{} {} has a part that is not between -p and p; check the prime, or reduce it", option,
                    support::in_quotes(text));
  }
  return {core::residue(parts.real, p), core::residue(parts.imaginary, p)};
}

std::array<std::vector<core::Gaussian>, 2> parse_pair(std::string_view option, std::string_view text,
                                                      const mpz_class& p) {
  std::array<std::vector<core::Gaussian>, 2> pair;
  const std::size_t middle = text.find(';');
  for (int i = 0; i < 2; ++i) {
    const std::string_view point = i == 0 ? text.substr(0, middle) : text.substr(middle + 1);
    const bool is_neutral = support::trimmed(point) == "0";
    if (std::ranges::count(text, ';') != 1 || (!is_neutral && std::ranges::count(point, ',') != 1)) {
      support::fail_input("{} cannot be {}; write a pair as 'x1, y1; x2, y2', with 0 for a neutral point",
                          option, support::in_quotes(text));
    }
    if (is_neutral) continue;
    const std::size_t comma = point.find(',');
    pair[i] = {parse_element(option, point.substr(0, comma), p),
               parse_element(option, point.substr(comma + 1), p)};
  }
  return pair;
}

}  // namespace esidh::cli
