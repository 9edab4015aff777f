#include "esidh/detail/public_key.hpp"

#include "esidh/detail/errors.hpp"

namespace esidh::detail {
namespace {

[[noreturn]] void refuse_key(Role owner, std::string_view reason) {
  refuse("{}'s public key is invalid: {}; check that it is {} key for this parameter set",
         owner == Role::alice ? "Alice" : "Bob", reason, owner == Role::alice ? "her" : "his");
}

core::Basis decode(const core::Field& field, Role owner, std::span<const std::uint8_t> bytes) {
  const std::size_t element_bytes = 2 * field.bytes();
  if (bytes.size() != public_key_elements * element_bytes) {
    refuse_key(owner, fmt::format("its length is {} bytes, not {}", bytes.size(),
                                  public_key_elements * element_bytes));
  }
  const auto element = [&](std::size_t index) {
    core::Fp2 x(field);
    if (!field.decode_var(x.data(), &bytes[index * element_bytes], 2)) {
      refuse_key(owner, "a coordinate is out of range, not below p");
    }
    return x;
  };
  return {element(0), element(1), element(2)};
}

}  // namespace

PublicKey::PublicKey(const core::Field& field, Role key_owner, std::span<const std::uint8_t> bytes)
    : owner(key_owner), basis(decode(field, owner, bytes)), curve(curve_of(basis)) {
  if (curve.c4.is_zero_var()) refuse_key(owner, "it is degenerate, with an x-coordinate of zero");
  if (is_singular_var(curve)) refuse_key(owner, "it is degenerate, on a singular curve");
}

void PublicKey::validate(std::span<const core::PrimePower> order) const {
  if (!is_supersingular_var(curve)) refuse_key(owner, "its curve is not supersingular with (p+1)^2 points");
  if (const auto defect = basis_defect_var(basis, order, curve)) refuse_key(owner, *defect);
}

}  // namespace esidh::detail
