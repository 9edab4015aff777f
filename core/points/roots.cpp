#include "core/points/roots.hpp"

#include "core/curves/formula_io.hpp"
#include "core/field/scattered.hpp"

namespace esidh::core {
namespace {

template <class F>
using Residue = RootFinder::Residue<F>;

/// Computes a t + constant modulo the cubic. 3M.
template <class F>
Residue<F> times_t_plus(const Residue<F>& a, const F& constant, const Residue<F>& cubic) {
  return {constant - a[2] * cubic[0], a[0] - a[2] * cubic[1], a[1] - a[2] * cubic[2]};
}

/// Computes a^2 modulo the cubic. 9M + 3S.
template <class F>
Residue<F> squared_modulo(const Residue<F>& a, const Residue<F>& cubic) {
  const Residue<F> top{square(a[1]) + twice(a[0]) * a[2], twice(a[1]) * a[2], square(a[2])};
  return times_t_plus(times_t_plus(top, twice(a[0]) * a[1], cubic), square(a[0]), cubic);
}

/// Computes a b + constant modulo the cubic, by Horner's rule in the coefficients of b.
Residue<Fp2> product_plus(const Residue<Fp2>& a, const Residue<Fp2>& b, const Fp2& constant,
                          const Residue<Fp2>& cubic) {
  const Fp2 zero(constant.field());
  Residue<Fp2> sum{zero, zero, zero};
  for (int i = 2; i >= 0; --i) {
    sum = times_t_plus(sum, i == 0 ? constant : zero, cubic);
    for (int j = 0; j < 3; ++j) sum.at(j) = sum.at(j) + a.at(j) * b.at(i);
  }
  return sum;
}

/// Gives the cubic f(t + shift), by Horner's rule.
Residue<Fp2> shifted_cubic(const Residue<Fp2>& f, const Fp2& shift) {
  const Fp2 first = f[2] + shift;
  const Fp2 linear = f[1] + first * shift;
  const Fp2 second = first + shift;
  return {f[0] + linear * shift, linear + second * shift, second + shift};
}

}  // namespace

std::vector<Fp2> RootFinder::quadratic_roots_var(const Residue<Fp2>& f) const {
  if (f[2].is_zero_var()) {
    if (f[1].is_zero_var()) return {};
    return {-f[0] * inverse_var(f[1])};
  }
  const std::optional<Fp2> root = square_roots_.of_var(square(f[1]) - twice(f[2]) * twice(f[0]));
  if (!root) return {};
  const Fp2 scale = inverse_var(twice(f[2]));
  if (root->is_zero_var()) return {-f[1] * scale};
  return {(*root - f[1]) * scale, -(*root + f[1]) * scale};
}

RootFinder::RootFinder(const Field& field) : square_roots_(field) {
  for (const int bit : {0, 1}) {
    steps_.at(bit) = compile(field, [bit](Arguments in) {
      const Residue<Symbol> g{in.a.element(), in.a.element(), in.a.element()};
      const Residue<Symbol> cubic{in.b.element(), in.b.element(), in.b.element()};
      const Residue<Symbol> next = squared_modulo(g, cubic);
      const Residue<Symbol> result = bit == 0 ? next : times_t_plus(next, in.b.element(), cubic);
      return Symbols(result.begin(), result.end());
    });
  }
}

Residue<Fp2> RootFinder::power_of_t_var(const mpz_class& exponent, const Residue<Fp2>& modulus) const {
  const Field& field = modulus[0].field();
  const Fp2 zero(field);
  std::vector<Limb> power(field.working_limbs(3));
  std::vector<Limb> constants(field.working_limbs(4));
  std::vector<Limb> work(std::max(steps_[0].work_limbs(), steps_[1].work_limbs()));
  store(store(store(power.data(), one(field)), zero), zero);
  store(store(store(store(constants.data(), modulus[0]), modulus[1]), modulus[2]), zero);
  for (int bit = bit_length(exponent) - 1; bit >= 0; --bit)
    steps_.at(mpz_tstbit(exponent.get_mpz_t(), bit)).update(power.data(), work.data(), constants.data());
  const auto element = [&](int index) { return element_from(field, power.data(), index); };
  return {element(0), element(1), element(2)};
}

/// Computes t^((p^2 - 1)/2) as g^p g, for g = t^((p - 1)/2). The power g^p is the conjugate of g at t^p, and
/// t^p is g^2 t, so there are only as many squarings as p has bits.
Residue<Fp2> RootFinder::character_of_t(const Residue<Fp2>& modulus) const {
  const Fp2 zero(modulus[0].field());
  const Residue<Fp2> g = power_of_t_var(zero.field().prime() / 2, modulus);
  const Residue<Fp2> t_to_p = times_t_plus(squared_modulo(g, modulus), zero, modulus);
  Residue<Fp2> g_to_p{zero, zero, zero};
  for (int i = 2; i >= 0; --i) g_to_p = product_plus(g_to_p, t_to_p, conjugate(g.at(i)), modulus);
  return product_plus(g_to_p, g, zero, modulus);
}

/// This is the method of Cantor and Zassenhaus. At a root in Fp2 other than 0, the character of t is 1 or -1,
/// so the root is also one of two quadratics. A shift fails if the character is constant, which for three
/// roots has the chance 1/4. In a toy field the shifts reach every element, and one that moves a root to 0
/// cannot fail.
std::vector<Fp2> RootFinder::cubic_roots_var(const Residue<Fp2>& cubic) const {
  const Field& field = cubic[0].field();
  for (Scattered shifts(field);;) {
    const Fp2 shift = shifts.next_var();
    const Residue<Fp2> shifted = shifted_cubic(cubic, shift);
    const Residue<Fp2> character = character_of_t(shifted);
    std::vector<Fp2> roots;
    if (shifted[0].is_zero_var()) {
      roots.push_back(shift);
    } else if (character[1].is_zero_var() && character[2].is_zero_var()) {
      continue;
    }
    for (const Fp2& sign : {one(field), -one(field)}) {
      for (const Fp2& t : quadratic_roots_var({character[0] - sign, character[1], character[2]}))
        if (shifted_cubic(shifted, t)[0].is_zero_var()) roots.push_back(t + shift);
    }
    return roots;
  }
}

std::vector<Fp2> RootFinder::roots_var(const std::array<Fp2, 4>& f) const {
  if (f[3].is_zero_var()) return quadratic_roots_var({f[0], f[1], f[2]});
  const Fp2 scale = inverse_var(f[3]);
  return cubic_roots_var({f[0] * scale, f[1] * scale, f[2] * scale});
}

}  // namespace esidh::core
