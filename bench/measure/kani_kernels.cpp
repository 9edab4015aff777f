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

/// Writes a prime that is 1 mod 4 as a sum of two squares, by Cornacchia's method.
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
  const auto twos = static_cast<int>(mpz_scan1(mpz_class(field.prime() + 1).get_mpz_t(), 0));
  if (bits > twos)
    support::fail_input(
        "the generators would have the order 2^{}, and p+1 has only 2^{}; give a smaller degree", bits, twos);
  const int least = (core::bit_length(field.prime()) + spare_bits) / 2 + 2;
  if (length < least) {
    support::fail_input(
        "kernels that end on a product are drawn only from {} steps on, for a prime of this size; give a "
        "longer chain, or a prime with a higher power of 2",
        least);
  }
  random_.seed(std::random_device{}());
  surplus_ = core::two_to(twos - bits);
  const auto lifted = lifted_var(first_basis_var(law_.a2, {{2, twos}}), law_.a2);
  for (int i = 0; i < 2; ++i) {
    const auto& [x, y] = lifted[i];
    basis_[i] = lifted[i];
    // The half is right but for a point of order 2, which only generators of the full order see.
    turned_[i] = half_var(
        law_.sum_var(times_var({0, 1}, lifted[i]), core::GroupLaw::Affine{conjugate(x), conjugate(y)})
            .value());
  }
  if (length == twos)
    support::fail_input("kernels of the full order 2^{} cannot be drawn; give a smaller degree", twos);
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

core::Two<core::Two<KaniKernels::Point>> KaniKernels::draw_var() {
  const mpz_class& p = field_.prime();
  const int u_bits = std::max(core::bit_length(p) + spare_bits - length_, spare_bits);
  while (true) {
    // Four times the degree of a + bi + (c + di)(i + Frobenius)/2 is (2a - d)^2 + (2b + c)^2 + p (c^2 + d^2).
    const mpz_class u = mpz_class(random_.get_z_bits(u_bits)) | 1;
    const mpz_class four_degrees = 4 * u * (core::two_to(length_) - u);
    const mpz_class limit = sqrt(mpz_class(four_degrees / (2 * p))) + 1;
    const core::Gaussian cd{random_.get_z_range(limit), random_.get_z_range(limit)};
    const mpz_class rest = four_degrees - p * (cd.real * cd.real + cd.imaginary * cd.imaginary);
    if (rest % 4 != 1 || mpz_probab_prime_p(rest.get_mpz_t(), 1) == 0) continue;
    auto [first, second] = two_squares(rest);
    if ((first + cd.imaginary) % 2 != 0) first.swap(second);
    const core::Gaussian ab{(first + cd.imaginary) / 2, (second - cd.real) / 2};
    core::Two<core::Two<Point>> kernel;
    for (int i = 0; i < 2; ++i) {
      kernel[i] = {
          law_.multiple_var(basis_[i], u * surplus_),
          law_.multiple_var(law_.sum_var(times_var(ab, basis_[i]), times_var(cd, turned_[i])), surplus_)};
    }
    return kernel;
  }
}

KaniKernels::Point KaniKernels::random_point_var() {
  while (true) {
    const Fp2 x = fp2_var(field_, {random_.get_z_range(field_.prime()), random_.get_z_range(field_.prime())});
    if (const auto y = square_root_var(y_squared(x, law_.a2))) return Point({x, *y});
  }
}

}  // namespace esidh::bench
