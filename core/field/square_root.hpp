#pragma once

#include "core/field/element.hpp"

namespace esidh::core {

/// The RootPower of an element.
Fp raised(const Fp& a);

/// The work of square_root() between its two powers, for a caller that takes many of those at once.
///
/// (x + y i)^2 = a has x^2 = (real + n)/2 and y^2 = -(real - n)/2, for a root n of the norm.
class PendingRoot {
 public:
  explicit PendingRoot(const Fp2& a) : a_(a), base_(norm(a)) {}

  /// This has to be raised next.
  [[nodiscard]] const Fp& base() const { return base_; }
  void take_first_power(const Fp& power);
  [[nodiscard]] Fp2 root_by_second_power(const Fp& power) const;

 private:
  Fp2 a_;
  Fp base_;
};

}  // namespace esidh::core
