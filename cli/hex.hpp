#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/numbers/constant_time.hpp"
#include "esidh/context.hpp"

namespace esidh::cli {

// Secrets pass through these functions. Their branches and addresses depend on where the digits of a text
// are, never on what they are, and they leave no copies behind.

/// Lower case, two digits a byte. There is room for one more character without moving the string.
std::string to_hex(std::span<const std::uint8_t> bytes);

/// The `size` bytes that a key file holds: raw, or as hex in any layout that docs/files.md lists.
/// `what` names the file in messages. Throws Error, of kind `refused` for a key of another length.
///
/// A little-endian integer has a `shortest` length. It may be padded with zeros to any length from there.
Bytes decode_key(std::string_view contents, std::size_t size, const std::string& what,
                 std::optional<std::size_t> shortest = {});

/// Wipes a string or a vector of bytes when the scope ends.
template <class Buffer>
class WipeAtExit {
 public:
  explicit WipeAtExit(Buffer& buffer) : buffer_(buffer) {}
  WipeAtExit(const WipeAtExit&) = delete;
  WipeAtExit& operator=(const WipeAtExit&) = delete;
  ~WipeAtExit() { core::wipe(buffer_.data(), buffer_.size()); }

 private:
  Buffer& buffer_;
};

}  // namespace esidh::cli
