#include "core/portable.hpp"

#include <algorithm>
#include <array>

#include "core/constant_time.hpp"

namespace esidh::core {
namespace {

using fp_asm::Kernels;
using fp_asm::Limbs;
using fp_asm::Modulus;
using Wide = std::array<Limb, 2 * fp_asm::max_limbs + 1>;

void add_limbs(Limb* out, const Limb* a, const Limb* b, int limbs) {
  WideLimb sum = 0;
  for (int i = 0; i < limbs; ++i) {
    sum = (sum >> 64) + a[i] + b[i];
    out[i] = static_cast<Limb>(sum);
  }
}

/// Returns the borrow.
Limb subtract_limbs(Limb* out, const Limb* a, const Limb* b, int limbs) {
  Limb borrow = 0;
  for (int i = 0; i < limbs; ++i) {
    const WideLimb difference = WideLimb{a[i]} - b[i] - borrow;
    out[i] = static_cast<Limb>(difference);
    borrow = static_cast<Limb>(difference >> 127);
  }
  return borrow;
}

/// sum += x y. Returns the limb above.
Limb add_multiple(Limb* sum, Limb x, const Limb* y, int limbs) {
  Limb carry = 0;
  for (int i = 0; i < limbs; ++i) {
    const WideLimb product = WideLimb{x} * y[i] + sum[i] + carry;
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
  WideLimb top = 0;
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
void add(Limb* out, const Limb* a, const Limb* b, const Limb* /*k*/, const Kernels& kernels) {
  add_limbs(out, a, b, Parts * kernels.modulus.limbs);  // No carry crosses from part to part.
}

template <int Parts>
void sub(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Kernels& kernels) {
  const int limbs = kernels.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) {
    subtract_limbs(out + at, a + at, b + at, limbs);
    add_limbs(out + at, out + at, k, limbs);
  }
}

template <int Parts>
void reduce(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* k, const Kernels& kernels) {
  const int limbs = kernels.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) {
    Limbs difference;
    const Limb borrow = subtract_limbs(difference.data(), a + at, k, limbs);
    select(out + at, a + at, difference.data(), mask_of(borrow), limbs);
  }
}

void fp_mul(Limb* out, const Limb* a, const Limb* b, const Limb* /*k*/, const Kernels& kernels) {
  product(out, a, b, kernels.modulus);
}

void fp_sqr(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* /*k*/, const Kernels& kernels) {
  product(out, a, a, kernels.modulus);
}

void fp2_mul(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Kernels& kernels) {
  const Modulus& m = kernels.modulus;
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

void fp2_sqr(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* k, const Kernels& kernels) {
  const Modulus& m = kernels.modulus;
  const int n = m.limbs;
  Limbs sum{};
  Limbs difference{};
  add_limbs(sum.data(), a, a + n, n);
  sub<1>(difference.data(), a, a + n, k, kernels);
  product(out, sum.data(), difference.data(), m);
  add_limbs(sum.data(), a, a, n);
  product(out + n, sum.data(), a + n, m);
}

void montgomery_reduce(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* /*k*/,
                       const Kernels& kernels) {
  Wide wide;
  std::copy_n(a, 2 * kernels.modulus.limbs, wide.begin());
  reduce_wide(out, wide, kernels.modulus);
}

}  // namespace

void use_portable_kernels(Kernels& kernels) {
  kernels.fp = {add<1>, sub<1>, reduce<1>, fp_mul, fp_sqr};
  kernels.fp2 = {add<2>, sub<2>, reduce<2>, fp2_mul, fp2_sqr};
  kernels.montgomery_reduce = montgomery_reduce;
}

}  // namespace esidh::core
