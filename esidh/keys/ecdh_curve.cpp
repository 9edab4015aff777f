#include "esidh/keys/ecdh_curve.hpp"

#include "support/errors.hpp"

namespace esidh::detail {

EcdhCurve::EcdhCurve(const core::Field& field, const core::ParameterSet::Description::Ecdh& given)
    : a_(fp_var(field, given.a)), base_x_(fp_var(field, given.x)) {}

core::Fp EcdhCurve::read_key(std::span<const std::uint8_t> bytes) const {
  const auto refuse_key = [](std::string_view reason) {
    support::refuse("the ECDH public key is invalid: {}; check that it is one for this parameter set",
                    reason);
  };
  const core::Field& field = a_.field();
  if (bytes.size() != field.bytes())
    refuse_key(fmt::format("its length is {} bytes, not {}", bytes.size(), field.bytes()));
  core::Fp x(field);
  if (!field.decode_var(x.data(), bytes.data(), 1)) refuse_key("its coordinate is out of range, not below p");
  const core::Fp unit(field, field.one());
  if (multiplied(core::XPoint<core::Fp>{x, unit}, 4, curve_with(a_, unit)).z.is_zero_var())
    refuse_key("its order divides 4");
  return x;
}

}  // namespace esidh::detail
