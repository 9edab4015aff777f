#pragma once

#include <map>
#include <vector>

#include "core/compiler/program.hpp"
#include "core/curves/points.hpp"

namespace esidh::core {

/// A non-singular curve, made ready for many multiplications.
struct StartCurve {
  explicit StartCurve(const Curve<Fp2>& given) : StartCurve(given.c4.field()) { assign(given); }
  /// Makes room for a curve, which assign() then takes without allocating.
  explicit StartCurve(const Field& field);
  void assign(const Curve<Fp2>& given);

  Curve<Fp2> curve;          ///< It is scaled so that 4C = 1.
  std::vector<Limb> stored;  ///< The programs read this: a start curve in the working form.
};

/// Multiplies public points, with compiled formulas for the small primes of p + 1. Immutable.
class Multiplier {
 public:
  /// The memory in which the programs run, for one thread at a time.
  using Room = std::vector<Limb>;

  explicit Multiplier(const Field& field);

  [[nodiscard]] Room make_room() const { return Room(fp_asm::max_width * limbs_per_point_); }

  /// p + 1.
  [[nodiscard]] const Factored& exponent() const { return exponent_; }
  /// x([n]P) for any point.
  [[nodiscard]] XPoint<Fp2> times_var(XPoint<Fp2> p, const Factored& n, const StartCurve& start) const {
    multiply_var({&p, 1}, n, start);
    return p;
  }
  /// The same in place, on up to fp_asm::max_width points, which share the lanes.
  void multiply_var(std::span<XPoint<Fp2>> points, const Factored& n, const StartCurve& start) const {
    Room room(points.size() * limbs_per_point_);
    multiply_var(points, n, start, room);
  }
  /// The same without allocating.
  void multiply_var(std::span<XPoint<Fp2>> points, const Factored& n, const StartCurve& start,
                    Room& room) const;
  /// The order of P, or 0 if it does not divide this one.
  [[nodiscard]] mpz_class order_var(XPoint<Fp2> p, std::span<const PrimePower> multiple,
                                    const StartCurve& start) const;
  /// What the function of this name in points.hpp says, for a curve with this A.
  [[nodiscard]] bool is_supersingular_var(const Fp2& a) const;
  /// How many times as long two points take together as one does alone.
  [[nodiscard]] double cost_of_pair() const;

 private:
  void repeat_var(std::span<XPoint<Fp2>> points, PrimePower factor, int count, const StartCurve& start,
                  Room& room) const;

  Factored exponent_;
  std::map<std::pair<int, int>, Program> programs_;  ///< The key is the prime and its exponent.
  std::size_t limbs_per_point_ = 0;
};

}  // namespace esidh::core
