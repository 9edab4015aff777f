#include "core/field/roots.hpp"

namespace esidh::core {
namespace {

/// The coefficients of 1, t and t^2.
using Residue = std::array<Fp2, 3>;

/// The polynomials modulo t^3 + c[2] t^2 + c[1] t + c[0].
struct CubicRing {
  Residue c;

  /// Makes the ring of the same cubic with its roots less the shift, by Horner's rule.
  [[nodiscard]] CubicRing shifted(const Fp2& shift) const {
    const Fp2 once = c[2] + shift;
    const Fp2 linear = c[1] + once * shift;
    const Fp2 twice = once + shift;
    return {{c[0] + linear * shift, linear + twice * shift, twice + shift}};
  }

  /// Computes a t + constant. 3M.
  [[nodiscard]] Residue times_t_plus(const Residue& a, const Fp2& constant) const {
    return {constant - a[2] * c[0], a[0] - a[2] * c[1], a[1] - a[2] * c[2]};
  }

  /// 9M + 3S.
  [[nodiscard]] Residue squared(const Residue& a) const {
    const Fp2 twice_low = a[0] + a[0];
    const Residue top{square(a[1]) + twice_low * a[2], (a[1] + a[1]) * a[2], square(a[2])};
    return times_t_plus(times_t_plus(top, twice_low * a[1]), square(a[0]));
  }

  /// Computes a b + constant, by Horner's rule in the coefficients of b.
  [[nodiscard]] Residue product_plus(const Residue& a, const Residue& b, const Fp2& constant) const {
    const Fp2 zero(constant.field());
    Residue sum{zero, zero, zero};
    for (int i = 2; i >= 0; --i) {
      sum = times_t_plus(sum, i == 0 ? constant : zero);
      for (int j = 0; j < 3; ++j) sum.at(j) = sum.at(j) + a.at(j) * b.at(i);
    }
    return sum;
  }

  /// Computes t^((p^2 - 1)/2) as g^p g, for g = t^((p - 1)/2). The power g^p is the conjugate of g at t^p,
  /// and t^p is g^2 t, so there are only as many squarings as p has bits.
  [[nodiscard]] Residue character_of_t() const {
    const Field& field = c[0].field();
    const Fp2 zero(field);
    const mpz_class exponent = field.prime() / 2;
    Residue g{one(field), zero, zero};
    for (int bit = bit_length(exponent) - 1; bit >= 0; --bit) {
      g = squared(g);
      if (mpz_tstbit(exponent.get_mpz_t(), bit) != 0) g = times_t_plus(g, zero);
    }
    const Residue t_to_p = times_t_plus(squared(g), zero);
    Residue g_to_p{zero, zero, zero};
    for (int i = 2; i >= 0; --i) g_to_p = product_plus(g_to_p, t_to_p, conjugate(g.at(i)));
    return product_plus(g_to_p, g, zero);
  }
};

std::vector<Fp2> quadratic_roots_var(const Residue& f) {
  if (f[2].is_zero_var()) {
    if (f[1].is_zero_var()) return {};
    return {-f[0] * inverse_var(f[1])};
  }
  const Fp2 twice_leading = f[2] + f[2];
  const std::optional<Fp2> root = square_root_var(square(f[1]) - twice_leading * (f[0] + f[0]));
  if (!root) return {};
  const Fp2 scale = inverse_var(twice_leading);
  if (root->is_zero_var()) return {-f[1] * scale};
  return {(*root - f[1]) * scale, -(*root + f[1]) * scale};
}

/// This is the method of Cantor and Zassenhaus. At a root in Fp2 other than 0, the character of t is 1 or -1,
/// so the root is also one of two quadratics. A shift fails if the character is constant, which for three
/// roots has the chance 1/4. The shifts run through all of Fp2, and one that moves a root to 0 cannot fail.
std::vector<Fp2> cubic_roots_var(const CubicRing& given) {
  const Field& field = given.c[0].field();
  for (mpz_class attempt = 0;; ++attempt) {
    // Every element of Fp is a square in Fp2, so the first shifts lie outside it.
    const Fp2 shift = fp2_var(field, {attempt % field.prime(), (attempt / field.prime() + 1) % field.prime()});
    const CubicRing ring = given.shifted(shift);
    const Residue character = ring.character_of_t();
    if (!ring.c[0].is_zero_var() && character[1].is_zero_var() && character[2].is_zero_var()) continue;

    std::vector<Fp2> roots;
    if (ring.c[0].is_zero_var()) roots.push_back(shift);
    for (const Fp2& sign : {one(field), -one(field)}) {
      for (const Fp2& t : quadratic_roots_var({character[0] - sign, character[1], character[2]}))
        if (ring.shifted(t).c[0].is_zero_var()) roots.push_back(t + shift);
    }
    return roots;
  }
}

}  // namespace

std::vector<Fp2> roots_var(const std::array<Fp2, 4>& f) {
  if (f[3].is_zero_var()) return quadratic_roots_var({f[0], f[1], f[2]});
  const Fp2 scale = inverse_var(f[3]);
  return cubic_roots_var({{f[0] * scale, f[1] * scale, f[2] * scale}});
}

}  // namespace esidh::core
