#pragma once

#include <cstdint>
#include <span>

#include "core/torsion/parameter_set.hpp"

namespace esidh::detail {

/// The ordinary curve of a hybrid, such as BigMont.
class EcdhCurve {
 public:
  EcdhCurve(const core::Field& field, const core::ParameterSet::Description::Ecdh& given);

  [[nodiscard]] const core::Fp& a() const { return a_; }
  [[nodiscard]] const core::Fp& base_x() const { return base_x_; }

  /// Any x below p lies on the curve or on its twist. Throws Error for one whose order divides 4.
  [[nodiscard]] core::Fp read_key(std::span<const std::uint8_t> bytes) const;

 private:
  core::Fp a_;
  core::Fp base_x_;
};

}  // namespace esidh::detail
