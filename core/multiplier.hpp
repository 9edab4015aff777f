#pragma once

#include <map>
#include <vector>

#include "core/basis.hpp"
#include "core/program.hpp"

namespace esidh::core {

/// Multiplies public points by divisors of p + 1, with compiled formulas. Immutable.
class Multiplier {
 public:
  /// A non-singular curve, made ready for many multiplications.
  struct Model {
    explicit Model(const Curve<Fp2>& given);

    Curve<Fp2> curve;  ///< With 4C = 1.
    std::vector<Limb> start_curve;
  };

  explicit Multiplier(const Field& field);

  /// p + 1.
  [[nodiscard]] const Factored& exponent() const { return exponent_; }
  /// x([n]P) for any point, where the primes of n are those of exponent().
  [[nodiscard]] XPoint<Fp2> times_var(XPoint<Fp2> p, const Factored& n, const Model& model) const {
    multiply_var({&p, 1}, n, model);
    return p;
  }
  /// The same in place, on up to Program::max_together points, which share the lanes.
  void multiply_var(std::span<XPoint<Fp2>> points, const Factored& n, const Model& model) const;

 private:
  void repeat_var(std::span<XPoint<Fp2>> points, PrimePower factor, int count, const Model& model) const;

  Factored exponent_;
  std::map<std::pair<int, int>, Program> programs_;  ///< By the prime and its exponent.
};

}  // namespace esidh::core
