#pragma once

#include <optional>

namespace esidh::fp_asm {

/// Every part of an element is less than its bound times p.
using Bound = double;

/// The contract of the Fp2 routines in routines.hpp, which covers those of Fp too: which operands a
/// routine may be given, with which multiple of p, and how large its result can be.
class Bounds {
 public:
  /// The bound of an element that is stored between two formulas.
  static constexpr Bound at_rest = 1.25;
  /// With W/p this large, elements below p can always be combined.
  static constexpr int min_headroom = 4;
  /// With W/p this large, products of the usual sums stay at rest without the extra row.
  static constexpr int ample_headroom = 256;
  /// No routine is given a larger multiple of p.
  static constexpr int max_multiple = 64;

  struct Call {
    int multiple;  ///< k/p.
    Bound result;
  };

  /// `headroom` is at most W/p.
  Bounds(int headroom, bool extra_row);

  /// Each is empty if an intermediate value could overflow.
  [[nodiscard]] std::optional<Call> add(Bound a, Bound b) const;
  [[nodiscard]] std::optional<Call> sub(Bound a, Bound b) const;
  [[nodiscard]] std::optional<Call> mul(Bound a, Bound b) const;
  [[nodiscard]] std::optional<Call> sqr(Bound a) const;
  /// The conditional subtraction that lowers a bound above 1 the most.
  [[nodiscard]] static Call reduce(Bound a);

  [[nodiscard]] int limit() const { return limit_; }
  /// The bound of a stored curve or isogeny. These are sums, which stay unreduced where there is room.
  [[nodiscard]] Bound of_constants() const { return extra_row_ ? at_rest : 4; }

 private:
  [[nodiscard]] std::optional<Call> product(int multiple, Bound multiplier, Bound multiplicand,
                                            Bound wide) const;

  int headroom_;
  int limit_;
  bool extra_row_;
};

}  // namespace esidh::fp_asm
