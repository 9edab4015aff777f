#pragma once

#include <gmpxx.h>

#include "core/fp_asm/bounds.hpp"
#include "core/fp_asm/lanes/prices.hpp"

// How the avx2 back end writes numbers in doubles, and why its subroutines lose no bit.
//
// NOTATION. A part of an element is the sum of x_j 2^(r j) for j below n, where r is the radix and each digit
// x_j is an integer of either sign. Arithmetic is modulo a multiple M of p with M = -1 mod 2^r, in Montgomery
// form with R = 2^(r n). The lowest z digits of M + 1 are zero, and z >= 1. Let h = 2^(r - 1). An element is
// "within b" if each digit is at most b h in size, and each part at most b M. Let L = 1 + 1/64.
//
// PREMISES. digits_for() ensures P1 to P3. The compiler ensures P4 and P5, by asking DigitBounds.
//   P1  30 <= r <= 49, and so n <= 139.
//   P2  2^7 M <= R < 2^(r + 8) M, and the digits of M + 1 are at most h in size.
//   P3  3n - z <= 2^(52 - r).
//   P4  Every element is within 16.
//   P5  Factors within a and b have ab <= 17 and 2n ab + L (n - z) + 1 <= 2^(53 - r).
// Two facts about doubles are used. Every integer up to 2^53 in size is one. And an operation, an FMA too,
// rounds only once and to nearest, so it is exact whenever its true result is a double.
//
// 1. SUMS. Digits are added without carrying. By P4 the results are at most 16 h <= 2^52, and so exact. The
//    sums of two parts inside a product are at most 32 h <= 2^53, and exact too.
//
// 2. ONE PRODUCT OF DIGITS. Column c collects the x_i y_j with i + j = c, in a high sum H and a low sum.
//    H starts at the anchor A = 1.5 * 2^(52 + r). While |H - A| < 2^(51 + r), its last place is worth 2^r.
//    Then H' = round(H + x y) is a multiple of 2^r, the difference H - H' is exact, and e = x y + (H - H')
//    is the rounding error: an integer of at most h, and so exact too. The low sum takes e, and nothing is
//    lost.
//
// 3. THE HIGH SUM STAYS THERE. A column has at most n pairs (i, j), and at any time each has added at most
//    2 ab h^2. That holds for a0 b0 - a1 b1 and its like, and for Karatsuba's first product (a0 + a1) b0,
//    which the second one completes to such a form. In a square, (a0 + a1)(a0 - a1) adds up to 4 a^2 h^2 at
//    (i, j), but no more than that with (j, i), and a^2 h^2 at (i, i). The reduction adds n - z products of a
//    digit of the quotient (at most L h, by 5) and one of M + 1. The 3n - z rounding errors add less than
//    h^2. By P5 the total is below 2^(53 - r) h^2 = 2^(51 + r).
//
// 4. THE LOW SUM IS EXACT. It starts at -1.5 * 2^52 (at 0 in column 0) and takes at most 3n - z errors,
//    which by P3 add up to at most 2^51 in size. So it never passes 2^53. One FMA then adds 2^-r times the
//    high sum of the column below. That cancels the start against the anchor, and leaves an integer s of at
//    most 2^52.
//
// 5. CARRYING. t = (s + A) - A is s rounded to a multiple of 2^r, and s - t is exact and at most h. The
//    column then takes t/2^r from the column below, which is at most 2^(52 - r) + 1 <= h/64 by P1. So each
//    digit is at most L h, and no carry runs further than one column.
//
// 6. MONTGOMERY'S REDUCTION. As M = -1 mod 2^r, each of the n low digits is its own digit q of the quotient
//    Q: adding q M cancels it, and adds q (M + 1) to the columns above. The result is (T + Q M)/R, where T
//    is one part of the product in Fp2. Here |T| <= 2 ab M^2 <= 34 M^2 < 0.27 M R by P5 and P2, and
//    |Q| < 0.51 R by 5. So the result is below 0.78 M. Its top digit is whatever is left, which is below
//    2^(r - 7) + 1 by P2. A product is therefore within L.
//
// 7. REDUCING A SUM. The subroutine estimates value/M from the two top digits, and rounds that to some m.
//    The other digits are worth less than 8.1 * 2^(r (n - 2)), which is below 2^-18 M by P1 and P2, and the
//    estimate's own roundings are smaller still. So |m| <= 16, and |value - m M| < 0.501 M. Each digit less
//    m times that of M + 1 is at most 32 h <= 2^53, and exact; digit 0 only gains m. Carrying as in 5 leaves
//    at most h + 17 in each digit but the top one, which is small as in 6. So the result is within L.
//    A product that is spread over four lanes subtracts two results of 6, and then ends in this way too.
//
// No value is ever subnormal, infinite or NaN, so no instruction's time depends on its operands.

namespace esidh::fp_asm::avx2 {

using lanes::Digits;

inline constexpr int width = 4;
inline constexpr lanes::DigitPrices prices{.product = 400,
                                           .pass = 18000,
                                           .column = 700,
                                           .quotient = 6000,
                                           .layer = 200,
                                           .lowering = 400,
                                           .lowers_folds = true};

/// Chooses the radix that needs the fewest products of digits.
Digits digits_for(const mpz_class& p);

struct DigitBounds {
  /// L. Products, reduced sums and everything that is stored are within it.
  static constexpr Bound least = 1 + 1.0 / 64;
  /// P4 allows no more than this.
  static constexpr Bound most = lanes::largest_bound;

  /// The largest ab that P5 allows. Where the radix has room, that is enough to square a sum of four
  /// products.
  static Bound product_limit(const Digits& digits);
};

}  // namespace esidh::fp_asm::avx2
