#include "esidh/keys/public_key.hpp"

#include "support/errors.hpp"

namespace esidh::detail {
namespace {

core::Basis decode(const core::Field& field, Role owner, std::span<const std::uint8_t> bytes) {
  const std::size_t element_bytes = 2 * field.bytes();
  require_key_length(owner, bytes.size(), protocol::public_key_elements * element_bytes);
  const auto element = [&](std::size_t index) {
    const std::optional<core::Fp2> x = read_var(field, bytes.subspan(index * element_bytes, element_bytes));
    if (!x) refuse_key(owner, "a coordinate is out of range, not below p");
    return *x;
  };
  return {element(0), element(1), element(2)};
}

}  // namespace

void refuse_key(Role owner, std::string_view reason) {
  support::refuse("{}'s public key is invalid: {}; check that it is {} key for this parameter set",
                  protocol::name_of(owner), reason, owner == Role::alice ? "her" : "his");
}

void refuse_ordinary_curve(Role owner) {
  refuse_key(owner, "its curve is not supersingular with (p+1)^2 points");
}

void require_key_length(Role owner, std::size_t given, std::size_t needed) {
  if (given != needed) refuse_key(owner, fmt::format("its length is {} bytes, not {}", given, needed));
}

PublicKey::PublicKey(const core::Field& field, Role key_owner, std::span<const std::uint8_t> bytes)
    : PublicKey(key_owner, decode(field, key_owner, bytes)) {}

PublicKey::PublicKey(Role key_owner, const core::Basis& points)
    : owner(key_owner), basis(points), curve(curve_of(basis)) {
  if (curve.c4.is_zero_var()) refuse_key(owner, "it is degenerate, with an x-coordinate of zero");
  if (is_singular_var(curve)) refuse_key(owner, "it is degenerate, on a singular curve");
}

}  // namespace esidh::detail
