#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "esidh/export.hpp"

namespace esidh {

/// A secret integer, as little-endian bytes that are wiped when it goes.
class ESIDH_API Secret {
 public:
  explicit Secret(std::span<const std::uint8_t> little_endian);
  /// Reads a decimal or 0x hexadecimal integer, in time that depends on the text. Throws Error.
  static Secret parse_var(std::string_view text);

  Secret(const Secret&) = default;
  Secret(Secret&&) noexcept = default;
  Secret& operator=(Secret other) noexcept;
  ~Secret();

  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

 private:
  std::vector<std::uint8_t> bytes_;
};

}  // namespace esidh
