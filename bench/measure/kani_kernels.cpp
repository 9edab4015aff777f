#include "bench/measure/kani_kernels.hpp"

#include <random>

#include "core/curves/points.hpp"
#include "core/torsion/first_basis.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

using core::Fp2;

/// A degree that is this many bits longer than p is that of many endomorphisms.
constexpr int spare_bits = 20;

/// It finds only the primes among those.
bool is_sum_of_squares(const mpz_class& n) { return n % 4 == 1 && mpz_probab_prime_p(n.get_mpz_t(), 1) != 0; }

/// Writes such a prime as a sum of two squares, by Cornacchia's method.
core::Gaussian two_squares(const mpz_class& prime) {
  mpz_class root = 2;
  while (mpz_jacobi(root.get_mpz_t(), prime.get_mpz_t()) != -1) ++root;
  mpz_powm(root.get_mpz_t(), root.get_mpz_t(), mpz_class(prime / 4).get_mpz_t(), prime.get_mpz_t());
  const mpz_class limit = sqrt(prime);
  for (mpz_class above = prime; root > limit; root.swap(above)) above %= root;
  return {root, sqrt(mpz_class(prime - root * root))};
}

}  // namespace

KaniKernels::KaniKernels(const core::Field& field, int length, int bits)
    : field_(field), length_(length), law_{one(field), Fp2(field), one(field)} {
  const mpz_class order = field.prime() + 1;
  const auto twos = static_cast<int>(mpz_scan1(order.get_mpz_t(), 0));
  if (bits > twos)
    support::fail_input(
        "the generators would have the order 2^{}, and p+1 has only 2^{}; give a smaller degree", bits, twos);
  random_.seed(std::random_device{}());
  const auto lifted = lifted_var(first_basis_var(law_.a2, {{2, twos}}), law_.a2);
  for (int i = 0; i < 2; ++i) {
    const core::GroupLaw::Affine conjugated{conjugate(lifted[i].x), conjugate(lifted[i].y)};
    const Point turned = half_var(law_.sum_var(times_var({0, 1}, lifted[i]), conjugated).value());
    basis_[i] = law_.multiple_var(lifted[i], core::two_to(twos - bits));
    turned_[i] = law_.multiple_var(turned, core::two_to(twos - bits));
  }
  if (length < twos && 2 * length >= core::bit_length(order) + spare_bits + 4) return;

  // Both degrees are multiplied by sums of two squares, so the isogeny's must be 3 mod 4.
  mpz_class degree = 1;
  for (const auto& [ell, exponent] : core::factor_small(order >> twos).powers) {
    for (int i = 0; i < exponent && core::bit_length(degree * ell) + spare_bits <= length; ++i) {
      degree *= ell;
      if (degree % 4 == 3) odd_degree_ = degree;
    }
  }
  if (odd_degree_ == 1) {
    support::fail_input(
        "no kernel of {} steps that ends on a product can be drawn for this prime; give a longer chain below "
        "the full "
        "power of 2 in p+1, or a prime with a power of 3 in p+1",
        length);
  }
  maker_.emplace(field.prime().get_str(), odd_degree_.get_str(), Options{.cores = 1});
}

KaniKernels::Point KaniKernels::times_var(const core::Gaussian& factor, const Point& p) const {
  const Point turned = p ? Point({-p->x, fp2_var(field_, {0, 1}) * p->y}) : p;
  return law_.sum_var(law_.multiple_var(p, factor.real), law_.multiple_var(turned, factor.imaginary));
}

KaniKernels::Point KaniKernels::half_var(const core::GroupLaw::Affine& p) const {
  const Fp2 i = fp2_var(field_, {0, 1});
  const Fp2 r = square_root(p.x);
  const Fp2 s = square_root(p.x - i);
  const Fp2 t = square_root(p.x + i);
  const core::GroupLaw::Affine half{p.x + r * s + r * t + s * t, (r + s) * (r + t) * (s + t)};
  return (r * s * t).equals_var(p.y) ? half : core::GroupLaw::negated(half);
}

KaniKernels::Kernel KaniKernels::draw_var() {
  return maker_ ? by_isogeny_var(*maker_) : by_endomorphism_var();
}

KaniKernels::Kernel KaniKernels::by_isogeny_var(IsogenyMaker& maker) {
  const mpz_class limit = sqrt(mpz_class(core::two_to(length_ - 1) / odd_degree_));
  while (true) {
    const core::Gaussian factor{random_.get_z_range(limit), random_.get_z_range(limit)};
    const mpz_class rest = core::two_to(length_) -
                           odd_degree_ * (factor.real * factor.real + factor.imaginary * factor.imaginary);
    if (!is_sum_of_squares(rest)) continue;
    const auto x =
        torsion_x_var(random_point_var(law_.a2).value().x, odd_degree_, curve_with(law_.a2, law_.b));
    if (!x) continue;
    try {
      const Isogeny isogeny = maker.make_var(written(law_.a2), written(*x));
      Kernel kernel{{law_.a2, read_var(field_, isogeny.curve_a()).value()}};
      for (int i = 0; i < 2; ++i) {
        const core::GroupLaw::Affine point = times_var(factor, basis_[i]).value();
        const CurvePoint image = isogeny.image_var({written(point.x), written(point.y)});
        kernel.generators[i] = {
            times_var(two_squares(rest), basis_[i]),
            Point({read_var(field_, image.x).value(), read_var(field_, image.y).value()})};
      }
      return kernel;
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::refused) throw;  // Refused: its order is short of the degree.
    }
  }
}

KaniKernels::Kernel KaniKernels::by_endomorphism_var() {
  const mpz_class& p = field_.prime();
  const int u_bits = std::max(core::bit_length(p) + spare_bits - length_, spare_bits);
  while (true) {
    // Four times the degree of a + bi + (c + di)(i + Frobenius)/2 is (2a - d)^2 + (2b + c)^2 + p (c^2 + d^2).
    const mpz_class u = mpz_class(random_.get_z_bits(u_bits)) | 1;
    const mpz_class four_degrees = 4 * u * (core::two_to(length_) - u);
    const mpz_class limit = sqrt(mpz_class(four_degrees / (2 * p))) + 1;
    const core::Gaussian cd{random_.get_z_range(limit), random_.get_z_range(limit)};
    const mpz_class rest = four_degrees - p * (cd.real * cd.real + cd.imaginary * cd.imaginary);
    if (!is_sum_of_squares(rest)) continue;
    auto [first, second] = two_squares(rest);
    if ((first + cd.imaginary) % 2 != 0) first.swap(second);
    const core::Gaussian ab{(first + cd.imaginary) / 2, (second - cd.real) / 2};
    Kernel kernel{{law_.a2, law_.a2}};
    for (int i = 0; i < 2; ++i)
      kernel.generators[i] = {law_.multiple_var(basis_[i], u),
                              law_.sum_var(times_var(ab, basis_[i]), times_var(cd, turned_[i]))};
    return kernel;
  }
}

KaniKernels::Point KaniKernels::random_point_var(const Fp2& curve) {
  while (true) {
    const Fp2 x = fp2_var(field_, {random_.get_z_range(field_.prime()), random_.get_z_range(field_.prime())});
    if (const auto y = square_root_var(y_squared(x, curve))) return Point({x, *y});
  }
}

}  // namespace esidh::bench
