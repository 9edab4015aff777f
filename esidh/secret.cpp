#include "esidh/secret.hpp"

#include "core/numbers/constant_time.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {

Secret::Secret(std::span<const std::uint8_t> little_endian)
    : bytes_(little_endian.begin(), little_endian.end()) {}

Secret& Secret::operator=(Secret other) noexcept {
  bytes_.swap(other.bytes_);
  return *this;
}

Secret::~Secret() { core::wipe(bytes_.data(), bytes_.size()); }

Secret Secret::parse_var(std::string_view text) try {
  constexpr std::size_t max_digits = 4096;
  text = support::trimmed(text);
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);
  // The message leaves the text out, since it is most of a secret.
  const std::string_view alphabet = hex ? "0123456789abcdefABCDEF" : "0123456789";
  if (text.empty() || text.find_first_not_of(alphabet) != std::string_view::npos) {
    support::fail_input(
        "the secret is not a non-negative integer; write it in decimal or as 0x and hex digits");
  }
  if (text.size() > max_digits) {
    support::fail_input("the secret is out of range: it has more than {} digits; give one below the degree",
                        max_digits);
  }
  Secret secret({});
  secret.bytes_.reserve(text.size());  // Growing would leave copies behind.
  secret.bytes_.push_back(0);
  for (const char digit : text) {
    const std::size_t index = alphabet.find(digit);
    std::size_t carry = index < 16 ? index : index - 6;
    for (std::uint8_t& byte : secret.bytes_) {
      carry += byte * (hex ? 16UL : 10UL);
      byte = static_cast<std::uint8_t>(carry);
      carry >>= 8;
    }
    if (carry != 0) secret.bytes_.push_back(static_cast<std::uint8_t>(carry));
  }
  return secret;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
