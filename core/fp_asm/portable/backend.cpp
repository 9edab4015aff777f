// Plain C++ that runs on any 64-bit CPU. Loops over limbs are twice as fast with their length fixed, so each
// usual length has its own code, and a prime picks from tables.

#include <algorithm>
#include <array>
#include <utility>

#include "core/fp_asm/backends.hpp"
#include "core/numbers/constant_time.hpp"

namespace esidh::fp_asm {
namespace portable {
namespace {

using Wide = std::array<Limb, 2 * max_limbs + 1>;

/// Longer loops gain little from being unrolled whole. They share the code for the length `any`.
constexpr int longest_fixed = 25;
constexpr int any = 0;

/// Adds to a limb, and returns the carry. Compilers make better code of this than of sums of wide integers.
[[gnu::always_inline]] inline Limb add_to(Limb& sum, Limb term) {
  sum += term;
  return static_cast<Limb>(sum < term);
}

/// out = a + b, or a - b. Returns the carry, or 1 less the borrow.
template <int Length, bool Subtracts>
Limb add_limbs(Limb* out, const Limb* a, const Limb* b, int given_length) {
  const int length = Length == any ? given_length : Length;
  Limb carry = Subtracts ? 1 : 0;
#pragma GCC unroll 32
  for (int i = 0; i < length; ++i) {
    Limb sum = Subtracts ? ~b[i] : b[i];
    const Limb first = core::opaque(add_to(sum, a[i]));
    carry = first + add_to(sum, carry);
    out[i] = sum;
  }
  return carry;
}

/// For each row i, adds (x[i] scale) y to the limbs from sum[i] on, and carries into those above. The limbs
/// of x may be among those of the sum.
template <int Length>
void add_rows(Limb* sum, const Limb* x, Limb scale, const Limb* y, int rows, int given_length) {
  const int length = Length == any ? given_length : Length;
  Limb top_carry = 0;
#pragma GCC unroll 1
  for (const Limb* const end = x + rows; x != end; ++x, ++sum) {
    // GCC would otherwise keep the limbs in registers from row to row, and run out of those.
    asm("" : "+r"(sum), "+r"(y));
    const Limb factor = *x * scale;
    Limb carry = 0;
#pragma GCC unroll 32
    for (int i = 0; i < length; ++i) {
      const core::WideLimb product = core::WideLimb{factor} * y[i];
      auto low = static_cast<Limb>(product);
      const Limb high = core::opaque(static_cast<Limb>(product >> 64) + add_to(low, sum[i]));
      carry = high + add_to(low, carry);
      sum[i] = low;
    }
    const Limb first = add_to(top_carry, sum[length]);
    const Limb second = add_to(top_carry, carry);
    sum[length] = std::exchange(top_carry, first + second);
  }
}

struct Code {
  Limb (*add)(Limb* out, const Limb* a, const Limb* b, int length);
  Limb (*subtract)(Limb* out, const Limb* a, const Limb* b, int length);
  void (*add_rows)(Limb* sum, const Limb* x, Limb scale, const Limb* y, int rows, int length);
};

constexpr auto code_of_length = []<int... Length>(std::integer_sequence<int, Length...>) {
  return std::array{Code{add_limbs<Length, false>, add_limbs<Length, true>, add_rows<Length>}...};
}(std::make_integer_sequence<int, longest_fixed + 1>());

/// The loops for one length.
class Loops {
 public:
  explicit Loops(int length)
      : code_(code_of_length[length <= longest_fixed ? length : any]), length_(length) {}

  void add(Limb* out, const Limb* a, const Limb* b) const { code_.add(out, a, b, length_); }
  Limb subtract(Limb* out, const Limb* a, const Limb* b) const { return code_.subtract(out, a, b, length_); }
  void add_rows(Limb* sum, const Limb* x, Limb scale, const Limb* y, int rows) const {
    code_.add_rows(sum, x, scale, y, rows, length_);
  }

 private:
  const Code& code_;
  int length_;
};

/// out = wide/R, destroying `wide`.
void reduce_wide(Limb* out, Wide& wide, const Modulus& m) {
  // With zero limbs q is the low limb itself, and dropping that limb turns q (p + 1) into q p.
  const int skip = m.zero_limbs;
  const Limb* reducer = skip > 0 ? m.p_plus_1.data() : m.p.data();
  wide[2 * m.limbs] = 0;
  Loops(m.limbs - skip).add_rows(&wide[skip], wide.data(), m.minus_inverse, reducer + skip, m.rows());
  std::copy_n(&wide[m.rows()], m.limbs, out);
}

/// wide += ab.
void add_product(Wide& wide, const Limb* a, const Limb* b, const Modulus& m) {
  Loops(m.limbs).add_rows(wide.data(), a, 1, b, m.limbs);
}

void multiply(Wide& wide, const Limb* a, const Limb* b, const Modulus& m) {
  std::fill_n(wide.begin(), 2 * m.limbs, 0);
  add_product(wide, a, b, m);
}

/// out = ab/R.
void product(Limb* out, const Limb* a, const Limb* b, const Modulus& m) {
  Wide wide;
  multiply(wide, a, b, m);
  reduce_wide(out, wide, m);
}

template <int Parts>
void add(Limb* out, const Limb* a, const Limb* b, const Limb* /*k*/, const Routines& routines) {
  const int limbs = routines.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) Loops(limbs).add(out + at, a + at, b + at);
}

template <int Parts>
void sub(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Routines& routines) {
  const int limbs = routines.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) {
    Loops(limbs).subtract(out + at, a + at, b + at);
    Loops(limbs).add(out + at, out + at, k);
  }
}

template <int Parts>
void reduce(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* k, const Routines& routines) {
  const int limbs = routines.modulus.limbs;
  for (int at = 0; at < Parts * limbs; at += limbs) {
    Limbs difference;
    const Limb fits = Loops(limbs).subtract(difference.data(), a + at, k);
    core::select(out + at, difference.data(), a + at, core::mask_of(fits), limbs);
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
  const Loops loops(n);
  Limbs factor;
  Limbs minus_b0;
  Wide real;
  Wide imaginary;
  loops.add(factor.data(), a, a + n);
  multiply(real, factor.data(), b, m);
  loops.subtract(minus_b0.data(), k, b);
  loops.subtract(factor.data(), minus_b0.data(), b + n);
  std::copy_n(real.begin(), 2 * n, imaginary.begin());
  add_product(real, a + n, factor.data(), m);
  loops.add(factor.data(), minus_b0.data(), b + n);
  add_product(imaginary, a, factor.data(), m);
  reduce_wide(out, real, m);
  reduce_wide(out + n, imaginary, m);
}

void fp2_sqr(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* k, const Routines& routines) {
  const Modulus& m = routines.modulus;
  const int n = m.limbs;
  Limbs sum;
  Limbs difference;
  Loops(n).add(sum.data(), a, a + n);
  sub<1>(difference.data(), a, a + n, k, routines);
  product(out, sum.data(), difference.data(), m);
  Loops(n).add(sum.data(), a, a);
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
    .product = 700, .mul = 9000, .sqr = 8000, .add = 2000, .reduce = 2500, .call = 15000};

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
