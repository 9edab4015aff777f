// Bernstein and Yang's division steps ("Fast constant-time gcd computation and modular inversion"): about
// a tenth of the cost of Fermat's exponentiation at 751 bits.

#include "core/field/inversion.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <tuple>

namespace esidh::core {
namespace {

using fp_asm::Modulus;
using fp_asm::Routines;
using Digit = std::int64_t;
using WideDigit = __int128_t;

constexpr int digit_bits = 62;
constexpr Limb digit_mask = (Limb{1} << digit_bits) - 1;

constexpr int digits_for(int limbs) { return 64 * limbs / digit_bits + 1; }

/// An integer in base 2^62. The top digit carries the sign.
using Signed = std::array<Digit, digits_for(max_limbs)>;

Signed to_signed(const Limb* limbs, int count) {
  Signed digits{};
  for (int i = 0; i < digits_for(count); ++i) {
    const int at = i * digit_bits / 64;
    const WideLimb pair = (at < count ? limbs[at] : 0) | (WideLimb{at + 1 < count ? limbs[at + 1] : 0} << 64);
    digits[i] = static_cast<Digit>(static_cast<Limb>(pair >> (i * digit_bits % 64)) & digit_mask);
  }
  return digits;
}

void write_limbs(Limb* limbs, const Signed& digits, int count) {
  WideLimb pending = 0;
  int pending_bits = 0;
  for (int i = 0, next = 0; i < count; ++i, pending >>= 64, pending_bits -= 64) {
    for (; pending_bits < 64; pending_bits += digit_bits) {
      pending |= WideLimb{static_cast<Limb>(digits[next++])} << pending_bits;
    }
    limbs[i] = static_cast<Limb>(pending);
  }
}

/// 2^62 (f', g') = (ff f + fg g, gf f + gg g). The sizes in a row add up to at most 2^62.
struct Transition {
  Digit ff, fg, gf, gg;
};

constexpr int steps_in_run = 20;
constexpr int runs_in_batch = 3;

/// A run of division steps, which the low 20 bits of f and g decide. It gives 2^20 (f', g'), and f and g are
/// left with 20 fewer right bits. `zeta` is -(delta + 1/2), which is negative exactly if delta is positive.
Transition run_of_steps(Limb& zeta, Limb& f, Limb& g) {
  // Every step is linear, so one limb holds x - 2^41 a - 2^62 b for x = a f + b g. By induction,
  // a and b stay above -1 and at most 1, so no sum of two such limbs overflows.
  constexpr Limb low_bits = (Limb{1} << steps_in_run) - 1;
  Limb of_f = (f & low_bits) - (Limb{1} << 41);
  Limb of_g = (g & low_bits) - (Limb{1} << 62);
  Limb odd = mask_of(g & 1);
  for (int step = 0; step < steps_in_run; ++step) {
    // An odd g becomes g - f if delta is positive, and f the old g; otherwise it becomes g + f.
    const Limb positive = mask_of(zeta >> 63);
    const Limb swap = positive & odd;
    const Limb sum = of_g + (((of_f ^ positive) - positive) & odd);
    of_f ^= (of_f ^ of_g) & swap;
    zeta = (zeta ^ swap) - 1;
    odd = opaque(static_cast<Digit>(sum << 62) >> 63);
    of_g = static_cast<Digit>(sum) >> 1;
  }
  const auto row_of = [&](Limb packed) {
    const Digit both = (static_cast<Digit>(low_bits) - static_cast<Digit>(packed)) >> 21;
    const Digit b = (both + static_cast<Digit>(low_bits)) >> 21;
    return std::pair{both - b * (Digit{1} << 21), b};
  };
  const auto [ff, fg] = row_of(of_f);
  const auto [gf, gg] = row_of(of_g);
  std::tie(f, g) = std::pair{(ff * f + fg * g) >> steps_in_run, (gf * f + gg * g) >> steps_in_run};
  return {ff, fg, gf, gg};
}

/// A batch of division steps, which the low digits of f and g decide.
Transition division_steps(Limb& zeta, Limb f, Limb g) {
  constexpr Digit scale = Digit{1} << (digit_bits - runs_in_batch * steps_in_run);
  Transition all{scale, 0, 0, scale};
  for (int run = 0; run < runs_in_batch; ++run) {
    const Transition next = run_of_steps(zeta, f, g);
    all = {next.ff * all.ff + next.fg * all.gf, next.ff * all.fg + next.fg * all.gg,
           next.gf * all.ff + next.gg * all.gf, next.gf * all.fg + next.gg * all.gg};
  }
  return all;
}

/// (x, y) = (t (x, y) + (x_times, y_times) p) / 2^62, where the division is exact. Where this is inlined,
/// multiples of 0 cost nothing.
[[gnu::always_inline]] inline void apply(const Transition& t, Signed& x, Signed& y, Digit x_times,
                                         Digit y_times, const Signed& p, int digits) {
  WideDigit new_x = 0;
  WideDigit new_y = 0;
  for (int i = 0; i < digits; ++i) {
    new_x += WideDigit{t.ff} * x[i] + WideDigit{t.fg} * y[i] + WideDigit{x_times} * p[i];
    new_y += WideDigit{t.gf} * x[i] + WideDigit{t.gg} * y[i] + WideDigit{y_times} * p[i];
    if (i > 0) {
      x[i - 1] = static_cast<Digit>(static_cast<Limb>(new_x) & digit_mask);
      y[i - 1] = static_cast<Digit>(static_cast<Limb>(new_y) & digit_mask);
    }
    new_x >>= digit_bits;
    new_y >>= digit_bits;
  }
  x[digits - 1] = static_cast<Digit>(new_x);
  y[digits - 1] = static_cast<Digit>(new_y);
}

Limb negative_mask(const Signed& x, int digits) { return mask_of(static_cast<Limb>(x[digits - 1]) >> 63); }

/// x = (negate ? -x : x) + (add ? p : 0).
void adjust(Signed& x, Limb negate, Limb add, const Signed& p, int digits) {
  Digit carry = 0;
  for (int i = 0; i < digits; ++i) {
    carry += static_cast<Digit>(((x[i] ^ negate) - negate) + (p[i] & add));
    x[i] = i + 1 < digits ? static_cast<Digit>(carry & digit_mask) : carry;
    carry >>= digit_bits;
  }
}

/// out = 1/a mod p, as integers.
void invert_integer(Limb* out, const Limb* a, const Modulus& m) {
  const int digits = digits_for(m.limbs);
  const Signed p = to_signed(m.p.data(), m.limbs);
  // Invariants: f = d a and g = e a mod p, with d and e in (-2p, p).
  Signed f = p;
  Signed g = to_signed(a, m.limbs);
  Signed d{};
  Signed e{1};
  Limb zeta = ~Limb{0};  // The steps start from delta = 1/2.
  for (int batch = inversion_batches(m); batch > 0; --batch) {
    const Transition t = division_steps(zeta, f[0], g[0]);
    apply(t, f, g, 0, 0, p, digits);
    const Limb d_negative = negative_mask(d, digits);
    const Limb e_negative = negative_mask(e, digits);
    // Adds p to a negative d or e, then subtracts the multiple of p that clears the low digit.
    const auto times_p = [&](Limb of_d, Limb of_e) {
      const Limb lift = (of_d & d_negative) + (of_e & e_negative);
      const Limb low = of_d * d[0] + of_e * e[0];
      return static_cast<Digit>(lift - ((lift - low * m.minus_inverse) & digit_mask));
    };
    apply(t, d, e, times_p(t.ff, t.fg), times_p(t.gf, t.gg), p, digits);
  }
  adjust(d, 0, negative_mask(d, digits), p, digits);
  adjust(d, negative_mask(f, digits), 0, p, digits);  // f is 1 or -1, unless a and d are 0.
  adjust(d, 0, negative_mask(d, digits), p, digits);
  write_limbs(out, d, m.limbs);
}

/// out = ab/R below p, for operands up to p.
void reduced_product(Limb* out, const Limb* a, const Limb* b, const Routines& routines) {
  routines.fp.mul(out, a, b, nullptr, routines);
  routines.fp.reduce(out, out, nullptr, routines.modulus.p.data(), routines);
}

}  // namespace

int inversion_batches(const Modulus& modulus) {
  int top = modulus.limbs - 1;
  while (modulus.p[top] == 0) --top;
  const int bits = 64 * top + static_cast<int>(std::bit_width(modulus.p[top]));
  // From delta = 1/2, n steps are enough if 4096 n >= 9437 bits + 1. That is Bernstein's bound, and the
  // theorem DIVSTEP_ENDTOEND_BITS_SIMPLE of HOL Light.
  const int steps = 9437 * bits / 4096 + 1;
  return (steps - 1) / (runs_in_batch * steps_in_run) + 1;
}

void invert_fp(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* /*k*/, const Routines& routines) {
  Limbs inverse;
  invert_integer(inverse.data(), a, routines.modulus);
  reduced_product(out, inverse.data(), routines.modulus.r_cubed.data(), routines);
}

void invert_fp2(Limb* out, const Limb* a, const Limb* /*b*/, const Limb* /*k*/, const Routines& routines) {
  const int n = routines.modulus.limbs;
  const Limb* p = routines.modulus.p.data();
  Limbs norm;
  Limbs term;
  reduced_product(norm.data(), a, a, routines);
  reduced_product(term.data(), a + n, a + n, routines);
  routines.fp.add(norm.data(), norm.data(), term.data(), nullptr, routines);
  routines.fp.reduce(term.data(), norm.data(), nullptr, p, routines);
  invert_fp(norm.data(), term.data(), nullptr, nullptr, routines);
  term.fill(0);
  routines.fp.sub(term.data(), term.data(), a + n, p, routines);
  reduced_product(out, a, norm.data(), routines);
  reduced_product(out + n, term.data(), norm.data(), routines);
}

}  // namespace esidh::core
