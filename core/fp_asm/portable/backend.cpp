// Plain C++ that runs on any 64-bit CPU.

#include <algorithm>
#include <array>

#include "core/fp_asm/backends.hpp"
#include "core/numbers/constant_time.hpp"

namespace esidh::fp_asm {
namespace portable {
namespace {

using Wide = std::array<Limb, 2 * max_limbs + 1>;

void add_limbs(Limb* out, const Limb* a, const Limb* b, int limbs) {
  core::WideLimb sum = 0;
  for (int i = 0; i < limbs; ++i) {
    sum = (sum >> 64) + a[i] + b[i];
    out[i] = static_cast<Limb>(sum);
  }
}

/// Returns the borrow.
Limb subtract_limbs(Limb* out, const Limb* a, const Limb* b, int limbs) {
  Limb borrow = 0;
  for (int i = 0; i < limbs; ++i) {
    const core::WideLimb difference = core::WideLimb{a[i]} - b[i] - borrow;
    out[i] = static_cast<Limb>(difference);
    borrow = static_cast<Limb>(difference >> 127);
  }
  return borrow;
}

/// sum += x y. Returns the limb above.
Limb add_multiple(Limb* sum, Limb x, const Limb* y, int limbs) {
  Limb carry = 0;
#pragma GCC unroll 2
  for (int i = 0; i < limbs; ++i) {
    const core::WideLimb product = core::WideLimb{x} * y[i] + sum[i] + carry;
    sum[i] = static_cast<Limb>(product);
    carry = static_cast<Limb>(product >> 64);
  }
  return carry;
}

void multiply_limbs(Wide& out, const Limb* a, const Limb* b, int limbs) {
  std::fill_n(out.begin(), limbs, 0);
  for (int i = 0; i < limbs; ++i) out[i + limbs] = add_multiple(&out[i], a[i], b, limbs);
}

/// out = wide/R, destroying `wide`.
void reduce_wide(Limb* out, Wide& wide, const Modulus& m) {
  // With zero limbs q is the low limb itself, and dropping that limb turns q (p + 1) into q p.
  const int skip = m.zero_limbs;
  const Limb* reducer = skip > 0 ? m.p_plus_1.data() : m.p.data();
  wide[2 * m.limbs] = 0;
  core::WideLimb top = 0;
  for (int i = 0; i < m.rows(); ++i) {
    const Limb above =
        add_multiple(&wide[i + skip], wide[i] * m.minus_inverse, reducer + skip, m.limbs - skip);
    top = (top >> 64) + wide[i + m.limbs] + above;
    wide[i + m.limbs] = static_cast<Limb>(top);
  }
  std::copy_n(&wide[m.rows()], m.limbs, out);
}

/// out = (ab + addend)/R.
void product(Limb* out, const Limb* a, const Limb* b, const Modulus& m, const Wide* addend = nullptr) {
  Wide wide;
  multiply_limbs(wide, a, b, m.limbs);
  if (addend != nullptr) add_limbs(wide.data(), wide.data(), addend->data(), 2 * m.limbs);
  reduce_wide(out, wide, m);
}

template <int Parts>
void add(Limb* out, const Limb* a, const Limb* b, const Limb* /*k*/, const Routines& routines) {
  add_limbs(out, a, b, Parts * routines.modulus.limbs);  // No carry crosses from part to part.
}

template <int Parts>
void sub(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Routines& routines) {
  const int limbs = routines.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) {
    subtract_limbs(out + at, a + at, b + at, limbs);
    add_limbs(out + at, out + at, k, limbs);
  }
}

template <int Parts>
void reduce(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* k, const Routines& routines) {
  const int limbs = routines.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) {
    Limbs difference;
    const Limb borrow = subtract_limbs(difference.data(), a + at, k, limbs);
    core::select(out + at, a + at, difference.data(), core::mask_of(borrow), limbs);
  }
}

void fp_mul(Limb* out, const Limb* a, const Limb* b, const Limb* /*k*/, const Routines& routines) {
  product(out, a, b, routines.modulus);
}

void fp_sqr(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* /*k*/, const Routines& routines) {
  product(out, a, a, routines.modulus);
}

void fp2_mul(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Routines& routines) {
  const Modulus& m = routines.modulus;
  const int n = m.limbs;
  Limbs factor{};
  Limbs minus_b0{};
  Wide shared;
  add_limbs(factor.data(), a, a + n, n);
  multiply_limbs(shared, factor.data(), b, n);
  subtract_limbs(minus_b0.data(), k, b, n);
  subtract_limbs(factor.data(), minus_b0.data(), b + n, n);
  product(out, a + n, factor.data(), m, &shared);
  add_limbs(factor.data(), minus_b0.data(), b + n, n);
  product(out + n, a, factor.data(), m, &shared);
}

void fp2_sqr(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* k, const Routines& routines) {
  const Modulus& m = routines.modulus;
  const int n = m.limbs;
  Limbs sum{};
  Limbs difference{};
  add_limbs(sum.data(), a, a + n, n);
  sub<1>(difference.data(), a, a + n, k, routines);
  product(out, sum.data(), difference.data(), m);
  add_limbs(sum.data(), a, a, n);
  product(out + n, sum.data(), a + n, m);
}

void montgomery_reduce(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* /*k*/,
                       const Routines& routines) {
  Wide wide;
  std::copy_n(a, 2 * routines.modulus.limbs, wide.begin());
  reduce_wide(out, wide, routines.modulus);
}

std::shared_ptr<const void> fill(Routines& routines, Binding /*binding*/) {
  routines.fp = {add<1>, sub<1>, reduce<1>, fp_mul, fp_sqr};
  routines.fp2 = {add<2>, sub<2>, reduce<2>, fp2_mul, fp2_sqr};
  routines.montgomery_reduce = montgomery_reduce;
  return std::make_shared<int>();  // The code needs no owner, but null would be a refusal.
}

constexpr LimbPrices prices{
    .product = 900, .mul = 9000, .sqr = 6000, .add = 2500, .reduce = 3500, .call = 4000};

}  // namespace
}  // namespace portable

BackendRecord portable_record() {
  return {.id = Backend::portable,
          .name = "portable",
          .needs = "nothing",
          .runs_here = [] { return true; },
          .prices = [](const mpz_class& p) { return portable::prices.for_prime(p); },
          .fill = portable::fill};
}

}  // namespace esidh::fp_asm
