#include "core/torsion/first_basis.hpp"

#include <stdexcept>

#include "core/curves/group_law.hpp"

namespace esidh::core {
namespace {

/// x(P - Q) for one choice of the sign of Q.
Fp2 difference_x_var(const Fp2& xp, const Fp2& xq, const Fp2& a) {
  // Both points lie on b y^2 = x^3 + a x^2 + x, which is the twist unless b is 1.
  const Fp2 b = is_square_var(y_squared(xp, a)) ? one(a.field()) : y_squared(xp, a);
  const auto lifted = [&](const Fp2& x) {
    return GroupLaw::Affine{x, square_root_var(y_squared(x, a) * inverse_var(b)).value()};
  };
  const auto [x, z] = GroupLaw{b, a, one(a.field())}.difference_var(lifted(xp), lifted(xq));
  return x * inverse(z);
}

}  // namespace

Basis first_basis_var(const Fp2& a, const std::vector<PrimePower>& order) {
  struct Found {
    Fp2 x;
    std::vector<XPoint<Fp2>> parts;
  };
  const Field& field = a.field();
  const Curve<Fp2> curve = curve_with(a, one(field));
  const mpz_class degree = Factored{order}.value();
  std::vector<Found> earlier;
  // A pair of points is a basis with a probability of at least 1/100, so a few will do.
  for (int k = 0; k < 1000; ++k) {
    const auto x = torsion_x_var(fp2_var(field, {k, 1 + k / field.prime()}), degree, curve);
    if (!x) continue;
    const Found found{*x, prime_parts_var(*x, order, curve)};
    for (const Found& other : earlier) {
      for (const auto& [p, q] : {std::pair{&other, &found}, {&found, &other}}) {
        if (pair_defect_var(p->parts, q->parts, order, curve)) continue;
        return {p->x, q->x, difference_x_var(p->x, q->x, a)};
      }
    }
    earlier.push_back(found);
  }
  throw std::logic_error("no basis among the first thousand points");
}

}  // namespace esidh::core
