#include "core/fp_asm/ifma/karatsuba.hpp"

#include <algorithm>
#include <utility>

namespace esidh::fp_asm::ifma {

// Seven columns leave registers for six digits of each factor, and for their two sums.
Karatsuba::Karatsuba(const Digits& digits, int width)
    : Subroutines(digits, width,
                  {.group = 7,
                   .window = 13,
                   .shares_sweeps = false,
                   .sums_vectors = 4 * digits.count,
                   .own_vectors = 2 * digits.count}) {}

void Karatsuba::multiply_group(int first, int last, bool reduces) {
  for (int digit = first; digit <= last && digit < n_; ++digit) multiply_diagonal(digit, reduces);
  for (int column = first; column <= last; ++column) {
    vmovdqa64(low(column), at(r8, column));
    // As a high sum counts twice, this start is twice the middle d_i of the column above.
    reduces ? vmovdqa64(high(column), diagonal(column + 1)) : clear(high(column));
  }
  multiply_pairs(first, last);
  for (int column = first; reduces && column <= last; ++column) correct(column);
}

void Karatsuba::multiply_diagonal(int digit, bool reduces) {
  const auto [x, y, low_half, high_half] = std::array{working(0), working(1), working(2), working(3)};
  const int in_sums = 2 * n_ + 2 * digit;
  vmovdqa64(x, at(rsi, digit));
  vmovdqa64(y, at(rdx, digit));
  vmovdqa64(low_half, at(r8, in_sums));
  vmovdqa64(high_half, at(r8, in_sums + 1));
  vpmadd52luq(low_half, x, y);
  vpmadd52huq(high_half, x, y);
  if (reduces) vpaddq(high_half, high_half, high_half);
  vmovdqa64(reduces ? diagonal(2 * digit) : at(r9, in_sums), low_half);
  vmovdqa64(reduces ? diagonal(2 * digit + 1) : at(r9, in_sums + 1), high_half);
}

/// Each sweep pairs one digit i with the higher digits j that reach the group.
void Karatsuba::multiply_pairs(int first, int last) {
  const auto [x_sum, y_sum] = std::array{working(0), working(1)};
  std::vector<int> held((blocking().window - 1) / 2, -1);  // These digits of both factors are in registers.
  for (int i = std::max(first - n_ + 1, 0); 2 * i + 1 <= last && i + 1 < n_; ++i) {
    const int top = std::min(last - i, n_ - 1);
    const int bottom = std::max(first - i, i + 1);
    // This gives the number of the register for x_j, which that for y_j follows. It is 0 if all are in use.
    const auto hold = [&](int j) {
      auto place = std::ranges::find(held, j);
      if (place == held.end()) place = std::ranges::find_if(held, [&](int k) { return k < i || k > top; });
      if (place == held.end()) return 0;
      const int number = 2 + 2 * static_cast<int>(place - held.begin());
      if (std::exchange(*place, j) == j) return number;
      vmovdqa64(working(number), at(rsi, j));
      vmovdqa64(working(number + 1), at(rdx, j));
      return number;
    };
    const int own = hold(i);
    for (int j = bottom; j <= top; ++j) hold(j);
    for (int j = top; j >= bottom; --j) {
      const int other = hold(j);
      other == 0 ? vpaddq(x_sum, working(own), at(rsi, j)) : vpaddq(x_sum, working(own), working(other));
      other == 0 ? vpaddq(y_sum, working(own + 1), at(rdx, j))
                 : vpaddq(y_sum, working(own + 1), working(other + 1));
      accumulate(i + j, x_sum, y_sum);
    }
  }
}

/// The d_i of a column's digits are a running sum: up to column n - 1 one more joins, and then one leaves.
void Karatsuba::correct(int column) {
  const int digit = column % n_;
  const Xbyak::Ymm step = working(0);
  if (column == 0) clear(correction_);
  if (column == n_) vpsubq(correction_, correction_, diagonal(2 * n_ - 1));
  vmovdqa64(step, diagonal(2 * digit));
  if (digit > 0) vpaddq(step, step, diagonal(2 * digit - 1));
  column < n_ ? vpsubq(correction_, correction_, step) : vpaddq(correction_, correction_, step);
  // Column 0 has no high sum below it to bring twice d_0.
  vpaddq(low(column), low(column), column == 0 ? step : correction_);
}

void Karatsuba::complete_top(const Xbyak::Ymm& top, bool reduces) {
  vpaddq(top, top, top);
  vpaddq(top, top, at(r8, 2 * n_ - 1));
  if (reduces) vpsubq(top, top, diagonal(2 * n_ - 1));
}

}  // namespace esidh::fp_asm::ifma
