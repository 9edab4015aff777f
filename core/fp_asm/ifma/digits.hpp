#pragma once

#include <gmpxx.h>

#include "core/fp_asm/bounds.hpp"
#include "core/fp_asm/lanes/prices.hpp"

// How the ifma back end writes numbers in 64-bit integers, and why its subroutines lose no bit.
//
// NOTATION. An instruction multiplies the low 52 bits of two digits, and adds the low or the high 52 bits of
// that product to a sum. Let W = 2^52. A part of an element is the sum of x_j B^j for j below n, where each
// digit x_j is an integer of either sign. The base B is W for schoolbook products. It is W/2 for Karatsuba's,
// which multiply sums of two digits; a high half then counts twice in its column. Arithmetic is modulo p, in
// Montgomery form with R = B^n. An element is "within b" if each part is at most 1.5 b p in size, and each
// digit at most b (6n + 2) W.
//
// PREMISES. digits_for() ensures P1. The compiler ensures P2 and P3, by asking DigitBounds.
//   P1  162 p <= R, and n is the least such count from 2 on. So n <= 30.
//   P2  Every element is within S, where S <= 16 and S (6n + 2) <= 1000. Let T be 1.5 S, rounded up.
//   P3  Every factor is within F, where F <= S. With G for 1.5 F, rounded up, 18 G^2 p <= R.
//
// 1. SUMS. Digits are added without carrying. By P2 a digit of a sum of two parts is at most 2000 W, which
//    leaves 48 W < 2^63 - 2000 W for what 2 adds.
//
// 2. FACTORS. A row whose lanes are parts of operands gets G p added, and one with a sum of two parts in some
//    lane gets 2 G p. That makes a part a number from 0 to 2 G p or to 3 G p, and a sum one from 0 to 4 G p,
//    which is below R by P3. It is carried from digit to digit, so the low 52 bits of its digits are exactly
//    that number. If B = W/2 they are masked too, and a sum of two digits is then below W. A lane that is not
//    in use holds the part 0.
//
// 3. COLUMNS. What a lane reduces is a number U of at most two products of such numbers. For a square it is
//    up to (4 G p)^2, and for Karatsuba's form in Fp2 it is 2 (2 G p)(4 G p). So 0 <= U <= 16 G^2 p^2 < p R.
//    If B = W, each product adds up to n low halves and n high halves to a column, and so does the reduction.
//    If B = W/2, a product of two digits adds less than 1.5 W to a column, with its neighbour's high half,
//    and one of two sums less than 3 W. A product gives a column at most n/2 of the second kind and 2 W from
//    its diagonal, and takes at most n of the first kind away; the reduction adds n of the first kind. Either
//    way, with its start and its carry, a column stays below (6n + 2) W in size.
//
// 4. MONTGOMERY'S REDUCTION. Each of the n low columns takes the carry from below, and gives a digit of the
//    quotient Q: itself modulo B if p = -1 mod B, and otherwise its product with -1/p. The sums start at -p
//    R, so the result is (U + Q p)/R - p, which lies from -p up to U/R < p. Its digits are the high columns,
//    which are not carried. By 3 a product is therefore within 1.
//
// 5. A PRODUCT IN FOUR LANES. Each of its parts is the difference of two results of 4. Their U is one
//    product of parts, and so at most 9 G^2 p^2 <= p R/2. The difference is therefore at most 1.5 p in size.
//    The starts of their columns cancel. By 3 each column has gained from 0 to (4n + 1) W if B = W, and
//    otherwise from -(1.5n + 1) W to (3n + 3) W, where n >= 2. So this is within 1 too.
//
// 6. LOWERING A SUM. The two top digits give the value v in units of 2^u, where P = p/2^u <= W/162 by P1.
//    Either u = 0, or P is at least 2^29 and the other digits are worth less than two units. The subroutine
//    takes q = ((T + 1/2) P - v/2^u) floor(W/P)/W, rounded down. As q <= 2T + 1, rounding W/P lowers q by
//    less than 49/162 < 0.31. So v + (q - T) p is below 0.9 p in size, and one carry from each digit to the
//    next leaves them at most B + 2^12.
//
// 7. A SUM OF TWO PRODUCTS. If nothing but one sum reads two products in Fp2, their columns may be added
//    before they are reduced. A product that is subtracted has its first factor negated, which keeps that
//    within F. By 3, U is then below 2 p R and a column below 2 (6n + 2) W. By 4 the result lies from -p up
//    to 2 p. So it is within 2, which is what the compiler has counted for the two products in that sum.

namespace esidh::fp_asm::ifma {

using lanes::Digits;

inline constexpr int multiplier_bits = 52;
/// By 7, this many products may share a reduction.
inline constexpr int addends = 2;

/// No part of an element within this bound is beyond so many times p.
constexpr int multiple_within(int bound) { return (3 * bound + 1) / 2; }

Digits digits_for(const mpz_class& p);
/// Whether B = W/2.
inline bool takes_karatsuba(const Digits& digits) { return digits.radix < multiplier_bits; }
lanes::StagePrices stage_prices(const Digits& digits);

struct DigitBounds {
  explicit DigitBounds(const Digits& digits);

  int sum;     ///< S.
  int factor;  ///< F.
};

}  // namespace esidh::fp_asm::ifma
