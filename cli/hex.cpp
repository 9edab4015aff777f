#include "cli/hex.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

/// All ones for true, zero for false.
using Mask = core::Limb;

Mask within(std::uint32_t value, std::uint32_t low, std::uint32_t high) {
  return ~core::mask_of(((value - low) | (high - value)) >> 31U);
}

Mask is_one_of(std::uint8_t c, std::string_view set) {
  Mask mask = 0;
  for (const std::uint8_t member : set) mask |= core::mask_if_equal(c, member);
  return mask;
}

Mask is_decimal(std::uint8_t c) { return within(c, '0', '9'); }
Mask is_letter(std::uint8_t c) { return within(c | 0x20U, 'a', 'f'); }
Mask is_digit(std::uint8_t c) { return core::opaque(is_decimal(c) | is_letter(c)); }
Mask is_separator(std::uint8_t c) { return is_one_of(c, " \t\r\n:,"); }
Mask is_x(std::uint8_t c) { return is_one_of(c, "xX"); }

std::uint8_t digit_value(std::uint8_t c) { return (c & 0xfU) + (is_letter(c) & 9U); }

char digit_for(std::uint32_t nibble) {
  return static_cast<char>('0' + nibble + (within(nibble, 10, 15) & ('a' - '0' - 10U)));
}

template <class Test>
bool all_are(std::string_view text, Test test) {
  Mask all = ~Mask{0};
  for (const std::uint8_t c : text) all &= test(c);
  return all != 0;
}

bool could_be_hex(std::string_view text) {
  return all_are(text, [](std::uint8_t c) {
    return is_digit(c) | is_separator(c) | is_x(c) | is_one_of(c, "\xef\xbb\xbf");
  });
}

bool has_no_control_characters(std::string_view text) {
  return all_are(text, [](std::uint8_t c) { return within(c, ' ', 0xff) | is_separator(c); });
}

/// Appends the value of each digit, and gives the offset of the first character that does not belong.
std::size_t append_nibbles(Bytes& nibbles, std::string_view text) {
  nibbles.reserve(text.size());
  std::size_t word_start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::uint8_t c = text[i];
    if (is_digit(c) != 0) {
      nibbles.push_back(digit_value(c));
    } else if (is_separator(c) != 0) {
      word_start = i + 1;
    } else if (is_x(c) != 0 && i == word_start + 1 && text[word_start] == '0') {
      nibbles.pop_back();
    } else {
      return i;
    }
  }
  return std::string_view::npos;
}

/// Whether these bytes or digits are `size` long or, for an integer, at least `shortest` with only zeros
/// beyond.
template <class Digits>
bool fits(const Digits& digits, std::size_t size, std::optional<std::size_t> shortest) {
  if (!shortest) return digits.size() == size;
  std::uint8_t beyond = 0;
  for (std::size_t i = size; i < digits.size(); ++i) beyond |= static_cast<std::uint8_t>(digits[i]);
  return digits.size() >= *shortest && core::declassified(beyond == 0);
}

[[noreturn]] void refuse_length(const std::string& what, const std::string& found, std::size_t size) {
  support::refuse(
      "{} has the wrong length: {}, where {} hex digits or {} raw bytes belong; check "
      "that it is whole, and the parameter set and the role",
      what, found, 2 * size, size);
}

}  // namespace

std::string to_hex(std::span<const std::uint8_t> bytes) {
  std::string text;
  text.reserve(2 * bytes.size() + 1);
  for (const std::uint8_t byte : bytes) {
    text += digit_for(byte >> 4U);
    text += digit_for(byte & 0xfU);
  }
  return text;
}

Bytes decode_key(std::string_view contents, std::size_t size, const std::string& what,
                 std::optional<std::size_t> shortest) {
  // Half of a hex file has the length of a raw one, and must not pass for it.
  if (fits(contents, size, shortest) && !could_be_hex(contents)) {
    Bytes key(size);
    std::copy_n(contents.begin(), std::min(size, contents.size()), key.begin());
    return key;
  }

  std::string text;
  const WipeAtExit wipe_text(text);
  support::append_text(text, contents, what);
  Bytes nibbles;
  const WipeAtExit wipe_nibbles(nibbles);
  const std::size_t stray = append_nibbles(nibbles, text);

  if (stray != std::string_view::npos) {
    if (!has_no_control_characters(text))
      refuse_length(what, support::counted(contents.size(), "raw byte"), size);
    const std::string_view before = std::string_view(text).substr(0, stray);
    support::fail_input("{} is not hex at line {}, column {}; keep only the key in it: {} hex digits", what,
                        std::count(before.begin(), before.end(), '\n') + 1,
                        stray - (before.rfind('\n') + 1) + 1, 2 * size);
  }
  if (nibbles.size() % 2 != 0 ||
      !fits(nibbles, 2 * size, shortest ? std::optional(2 * *shortest) : std::nullopt))
    refuse_length(what, support::counted(nibbles.size(), "hex digit"), size);

  Bytes key(size);
  for (std::size_t i = 0; i < std::min(size, nibbles.size() / 2); ++i)
    key[i] = nibbles[2 * i] << 4U | nibbles[2 * i + 1];
  return key;
}

}  // namespace esidh::cli
