#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/numbers/integers.hpp"

namespace esidh::cli {

/// The longest measurement.
inline constexpr double max_seconds = 24 * 60 * 60;

// Readers for the values of options. `option` is the name for messages; all throw Error.

/// Decimal or 0x hexadecimal, from `min` to `max`.
std::uint64_t parse_integer(std::string_view option, std::string_view text, std::uint64_t min,
                            std::uint64_t max);

/// Such as "2.5", whatever the locale: above 0, and at most `max`.
double parse_positive_number(std::string_view option, std::string_view text, double max);

/// The items of "a,b,c", without the blanks around them. None may be empty.
std::vector<std::string> parse_list(std::string_view option, std::string_view text);

/// The same where the items can be files. A file's name may hold a comma, and so does the text of a variant
/// that stands in a file's place; either is one item.
std::vector<std::string> parse_file_list(std::string_view option, const std::string& text);

/// A list of integers and ranges, such as "1..4,8": each integer once, in the order given.
std::vector<int> parse_integer_list(std::string_view option, std::string_view text, int min, int max);

/// Speeds such as "1,1,0.6" or "2x1,4x0.6", one for each of up to `max_count` cores.
std::vector<double> parse_speeds(std::string_view option, std::string_view text, int max_count);

/// An element of Fp(i) such as "329*i + 423" or "-i". Its parts must lie between -p and p, and come back from
/// 0 to p - 1.
core::Gaussian parse_element(std::string_view option, std::string_view text, const mpz_class& p);

/// A pair of points such as "x1, y1; x2, y2". A 0 in the place of a point is the neutral element, and gives
/// no coordinates.
std::array<std::vector<core::Gaussian>, 2> parse_pair(std::string_view option, std::string_view text,
                                                      const mpz_class& p);

}  // namespace esidh::cli
