#pragma once

#include <gmpxx.h>

#include "core/fp_asm/bounds.hpp"
#include "core/fp_asm/lanes/prices.hpp"

// How the ifma back end writes numbers in 64-bit integers, and why its subroutines lose no bit.
//
// NOTATION. A part of an element is the sum of x_j B^j for j below n, where B = 2^52 and each digit x_j is an
// integer of either sign. Arithmetic is modulo p, in Montgomery form with R = B^n. An element is "within b"
// if each part is at most 1.5 b p in size, and each digit at most b (6n + 2) B. An instruction multiplies the
// low 52 bits of two digits, and adds the low or the high 52 bits of that product to a sum.
//
// PREMISES. digits_for() ensures P1. The compiler ensures P2 and P3, by asking DigitBounds.
//   P1  162 p <= R, and n is the least such count from 2 on. So n <= 30.
//   P2  Every element is within S, where S <= 16 and S (6n + 2) <= 1000. Let T be 1.5 S, rounded up.
//   P3  Every factor is within F, where F <= S. With G for 1.5 F, rounded up, 18 G^2 p <= R.
//
// 1. SUMS. Digits are added without carrying. By P2 a digit of a sum of two parts is at most 2000 B, which
//    leaves 48 B < 2^63 - 2000 B for what 2 adds.
//
// 2. FACTORS. A row whose lanes are parts of operands gets G p added, and one with a sum of two parts in some
//    lane gets 2 G p. That makes a part a number from 0 to 2 G p or to 3 G p, and a sum one from 0 to 4 G p,
//    which is below R by P3. It is carried from digit to digit, so the low 52 bits of its digits are exactly
//    that number. A lane that is not in use holds the part 0.
//
// 3. COLUMNS. What a lane reduces is a number U of at most two products of such numbers. For a square it is
//    up to (4 G p)^2, and for Karatsuba's form 2 (2 G p)(4 G p). So 0 <= U <= 16 G^2 p^2 < p R. A column
//    takes at most 2n low halves and 2n high halves of it, and the reduction adds n of each. With its start
//    and its carry, it stays below (6n + 2) B in size.
//
// 4. MONTGOMERY'S REDUCTION. Each of the n low columns takes the carry from below, and gives a digit of the
//    quotient Q: its own low 52 bits if p = -1 mod B, and otherwise their product with -1/p. The sums start
//    at -p R, so the result is (U + Q p)/R - p, which lies from -p up to U/R < p. Its digits are the high
//    columns, which are not carried. By 3 a product is therefore within 1.
//
// 5. A PRODUCT IN FOUR LANES. Each of its parts is the difference of two results of 4. Their U is one
//    product of parts, and so at most 9 G^2 p^2 <= p R/2. The difference is therefore at most 1.5 p in size.
//    The starts of their columns cancel, and each column has gained from 0 to (4n + 1) B. So this is within 1
//    too.
//
// 6. LOWERING A SUM. The two top digits give the value v in units of 2^u, where P = p/2^u <= B/162 by P1.
//    Either u = 0, or P is at least 2^29 and the other digits are worth less than two units. The subroutine
//    takes q = ((T + 1/2) P - v/2^u) floor(B/P)/B, rounded down. As q <= 2T + 1, rounding B/P lowers q by
//    less than 49/162 < 0.31. So v + (q - T) p is below 0.9 p in size, and one carry from each digit to the
//    next leaves them at most B + 2^11.

namespace esidh::fp_asm::ifma {

using lanes::Digits;

inline constexpr int radix = 52;
/// They are for a multiplier that is as wide as the registers.
inline constexpr lanes::DigitPrices prices{.product = 340,
                                           .pass = 12000,
                                           .column = 100,
                                           .quotient = 400,
                                           .layer = 130,
                                           .lowering = 400,
                                           .lowers_folds = false};

/// No part of an element within this bound is beyond so many times p.
constexpr int multiple_within(int bound) { return (3 * bound + 1) / 2; }

Digits digits_for(const mpz_class& p);

struct DigitBounds {
  explicit DigitBounds(const Digits& digits);

  int sum;     ///< S.
  int factor;  ///< F.
};

}  // namespace esidh::fp_asm::ifma
