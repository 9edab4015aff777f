// Generates the routines for Fp2 in four lanes of doubles. digits.hpp says what they compute, and why they
// lose no bit. A product of two digits takes two FMAs and two additions, which keeps both multipliers and
// both adders busy.
//
// Unrolled code would overflow the CPU's cache of decoded instructions, which costs a third of the speed at
// 17 digits. So one subroutine multiplies and one reduces, both share the rows that are full, and the
// routines arrange their operands in loops.

#include "core/fp_asm/avx2/generator.hpp"

#include <fmt/format.h>
#include <xbyak/xbyak.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

#include "support/perf_map.hpp"

namespace esidh::fp_asm::avx2 {
namespace {

using Xbyak::RegExp;
using Xbyak::Xmm;
using Xbyak::Ymm;

constexpr int vector_bytes = 32;
constexpr int digit_bytes = 16;  // In memory, the two parts of an element share each digit's place.

class Generator : public Xbyak::CodeGenerator {
 public:
  explicit Generator(const Digits& digits)
      : CodeGenerator(capacity(digits.count), Xbyak::DontSetProtectRWE), digits_(digits) {}

  void emit(WorkingForm::FormRoutines& routines) {
    emit_constants();
    entry<Routine>("full_rows", [&] { full_rows(); });
    subroutine("product", product_, [&] { product(); });
    subroutine("reduction", reduction_, [&] { reduction(); });
    routines.single.add = entry<Routine>("fp2_add", [&] { linear(true); });
    routines.single.sub = entry<Routine>("fp2_sub", [&] { linear(false); });
    routines.single.reduce = entry<Routine>("fp2_reduce", [&] {
      L(reduce_);
      reduce();
    });
    routines.mul[1] = framed("fp2_mul_x1", [&] { one_product(); });
    routines.mul[2] = framed("fp2_mul_x2", [&] { two_products(); });
    routines.mul[3] = framed("fp2_mul_x3", [&] { four_products({0, 1, 2, 2}); });
    routines.mul[4] = framed("fp2_mul_x4", [&] { four_products({0, 1, 2, 3}); });
    for (const int count : {1, 2})
      routines.sqr.at(count) = framed(fmt::format("fp2_sqr_x{}", count), [&] { two_squares(count - 1); });
    for (const int count : {3, 4}) {
      routines.sqr.at(count) = entry<BundleRoutine>(fmt::format("fp2_sqr_x{}", count), [&] {
        push(rdi);
        call(reinterpret_cast<const void*>(routines.sqr[2]));
        pop(rdi);
        add(rdi, 2 * sizeof(Operands));
        jmp(reinterpret_cast<const void*>(routines.sqr.at(count - 2)), T_NEAR);
      });
    }
  }

  support::PerfMap names;

 private:
  static std::size_t capacity(std::size_t n) { return 100 * n * n + 4096 * n + 8192; }

  // The frame has rows of n vectors and, from row `sums` on, accumulators of 4n: a high and a low sum a
  // column.
  enum Row {
    x0,
    x1,
    x2,
    y0,
    y1,
    y2,
    quotient,
    result0,
    result1,
    sums,
    more_sums = sums + 4,
    rows = more_sums + 4
  };

  [[nodiscard]] RegExp in_frame(Row row) const { return rsp + row * n_ * vector_bytes; }
  /// The present digit of a row, inside for_each_digit().
  [[nodiscard]] RegExp in_row(Row row) const { return in_frame(row) + r8 * 2; }
  [[nodiscard]] Xbyak::Address constant(Xbyak::Label& label, int index = 0) const {
    return ptr[rip + label + index * vector_bytes];
  }

  void emit_constants() {
    const auto splat = [&](double value) {
      for (int lane = 0; lane < 4; ++lane) dq(std::bit_cast<std::uint64_t>(value));
    };
    const auto named = [&](Xbyak::Label& label, double value) {
      L(label);
      splat(value);
    };
    const double unit_anchor = std::ldexp(1.5, 52);
    named(unit_anchor_, unit_anchor);
    named(anchor_, std::ldexp(unit_anchor, digits_.radix));
    named(base_, std::ldexp(1, digits_.radix));
    named(shift_, std::ldexp(1, -digits_.radix));
    named(top_inverse_, digits_.top_inverse);
    named(signs_, -0.0);
    // A low sum starts below zero by the anchor of the high sum that is carried into it.
    L(empty_sums_);
    for (int column = 0; column < 2 * n_; ++column) {
      splat(std::ldexp(unit_anchor, digits_.radix));
      splat(column == 0 ? 0 : -unit_anchor);
    }
    L(reducer_);
    for (const double digit : digits_.m_plus_1) splat(digit);
    L(real_signs_);
    for (const double sign : {-0.0, 0.0, -0.0, 0.0}) dq(std::bit_cast<std::uint64_t>(sign));
  }

  template <class Function, class Body>
  Function entry(std::string name, Body body) {
    align(32);
    names.name(std::move(name), getCurr());
    const auto address = getCurr<Function>();
    body();
    ret();
    return address;
  }

  template <class Body>
  void subroutine(std::string name, Xbyak::Label& label, Body body) {
    entry<Routine>(std::move(name), [&] {
      L(label);
      body();
    });
  }

  /// Emits a routine with a stack frame. The pointer to its bundle stays in rdi.
  template <class Body>
  BundleRoutine framed(std::string name, Body body) {
    return entry<BundleRoutine>(std::move(name), [&] {
      push(rbp);
      mov(rbp, rsp);
      // Each page is touched in turn, so that a stack that is too small faults at its guard page.
      constexpr int page = 4096;
      const int frame_bytes = rows * n_ * vector_bytes;
      for (int below = page; below < frame_bytes; below += page) {
        sub(rsp, page);
        mov(byte[rsp], 0);
      }
      lea(rsp, ptr[rbp - frame_bytes]);
      and_(rsp, -64);
      body();
      vzeroupper();
      leave();
    });
  }

  static Ymm high(int column) { return Ymm(column % group); }
  static Ymm low(int column) { return Ymm(group + column % group); }

  /// The digits of Y that the group's columns need next stay in these registers.
  static Ymm window(int place) { return Ymm(2 * group + place % group); }

  /// Adds ymm15 times b to a column: the rounded product to its high sum, and the rounding error to its low
  /// one.
  void accumulate(int column, const Ymm& b) {
    vmovapd(ymm14, high(column));
    vfmadd231pd(high(column), ymm15, b);
    vsubpd(ymm14, ymm14, high(column));
    vfmadd231pd(ymm14, ymm15, b);
    vaddpd(low(column), low(column), ymm14);
  }

  /// Emits the rows that reach every column of a group. Entered at t, it adds X[-t] Y[t + c] to each column c
  /// of the group, and goes on down to t = 0. X is at rax and Y at rcx, and the window has the Y above Y[t].
  void full_rows() {
    for (int t = std::max(n_ - group, 0); t >= 0; --t) {
      L(full_rows_[t]);
      vmovapd(ymm15, ptr[rax - t * vector_bytes]);
      vmovapd(window(t), ptr[rcx + t * vector_bytes]);
      for (int c = group - 1; c >= 0; --c) accumulate(c, window(t + c));
    }
  }

  /// Adds X_i Y_j to the columns i + j from `first` to `last`, for the i below `end` and the j from `least`
  /// on. X is at rsi.
  void accumulate_rows(int first, int last, int end, int least, const Xbyak::Reg64& y) {
    const int last_full = std::min(end - 1, first - least);
    // Y_j has the place j + phase in the window, as full_rows() wants it.
    const int phase = group * n_ + last_full - first;
    int loaded = n_;
    const auto load_down_to = [&](int j, int top) {
      for (loaded = std::min(loaded, top + 1); loaded > j; --loaded)
        vmovapd(window(loaded - 1 + phase), ptr[y + (loaded - 1) * vector_bytes]);
    };
    for (int i = std::max(first - n_ + 1, 0); i < end && last - i >= least; ++i) {
      const int top = std::min(last - i, n_ - 1);
      const int bottom = std::max(first - i, least);
      if (top - bottom + 1 == group && i < last_full) {
        load_down_to(bottom + 1, top);
        lea(rax, ptr[rsi + last_full * vector_bytes]);
        lea(rcx, ptr[y + (first - last_full) * vector_bytes]);
        call(full_rows_[last_full - i]);
        i = last_full;
        loaded = first - i;
        continue;
      }
      vmovapd(ymm15, ptr[rsi + i * vector_bytes]);
      load_down_to(bottom, top);
      for (int j = top; j >= bottom; --j) accumulate(i + j, window(j + phase));
    }
  }

  void load_sums(int first, int last, const Xbyak::Reg64& from) {
    for (int column = first; column <= last; ++column) {
      vmovapd(high(column), ptr[from + 2 * column * vector_bytes]);
      vmovapd(low(column), ptr[from + (2 * column + 1) * vector_bytes]);
    }
  }

  /// Adds X Y to the sums at r8, and writes them to r9. X is at rsi, and Y at rdx.
  void product() {
    for (int first = 0; first < 2 * n_ - 1; first += group) {
      const int last = std::min(first + group, 2 * n_ - 1) - 1;
      load_sums(first, last, r8);
      accumulate_rows(first, last, n_, 0, rdx);
      for (int column = first; column <= last; ++column) {
        vmovapd(ptr[r9 + 2 * column * vector_bytes], high(column));
        vmovapd(ptr[r9 + (2 * column + 1) * vector_bytes], low(column));
      }
    }
  }

  /// Divides the sums at r9 by R, into the row at rdx. The low digits are the quotient, which is kept at rsi.
  ///
  /// A column's carry comes from its own sums alone, so no chain runs along the columns.
  void reduction() {
    const Ymm& carried_high = ymm13;
    const Ymm& carry = ymm12;
    const Ymm& anchor = ymm9;
    const Ymm& shift = ymm10;
    const auto digit = [&](int column) {
      return column < n_ ? ptr[rsi + column * vector_bytes] : ptr[rdx + (column - n_) * vector_bytes];
    };
    // The columns are carried stage by stage, so that their latencies overlap.
    const auto finish = [&](int first, int last) {
      const auto stage = [&](auto emit) {
        for (int column = first; column <= last; ++column) emit(column, high(column), low(column));
      };
      const auto carry_in = [&](const Ymm& from_before) {
        stage([&](int column, const Ymm& /*top*/, const Ymm& sum) {
          if (column > 0) vfmadd231pd(sum, column == first ? from_before : high(column - 1), shift);
        });
        vmovapd(from_before, high(last));
      };
      vmovapd(anchor, constant(anchor_));
      vmovapd(shift, constant(shift_));
      carry_in(carried_high);
      stage([&](int /*column*/, const Ymm& top, const Ymm& sum) { vaddpd(top, sum, anchor); });
      stage([&](int /*column*/, const Ymm& top, const Ymm& /*sum*/) { vsubpd(top, top, anchor); });
      stage([&](int /*column*/, const Ymm& top, const Ymm& sum) { vsubpd(sum, sum, top); });
      carry_in(carry);
      stage([&](int column, const Ymm& /*top*/, const Ymm& sum) { vmovapd(digit(column), sum); });
    };
    lea(r8, ptr[rip + reducer_]);
    for (int first = 0; first < 2 * n_ - 1; first += group) {
      const int last = std::min(first + group, 2 * n_ - 1) - 1;
      load_sums(first, last, r9);
      accumulate_rows(first, last, std::min(first, n_), digits_.zero_digits, r8);
      // With few zero digits, some quotients come from this very group.
      int finished = first;
      for (int i = first; i < n_ && i + digits_.zero_digits <= last; ++i) {
        if (i >= finished)
          finish(std::exchange(finished, i + digits_.zero_digits), i + digits_.zero_digits - 1);
        vmovapd(ymm15, digit(i));
        for (int j = digits_.zero_digits; j < n_ && i + j <= last; ++j) {
          vmovapd(window(0), constant(reducer_, j));
          accumulate(i + j, window(0));
        }
      }
      finish(finished, last);
    }
    vfmadd213pd(carried_high, shift, constant(empty_sums_, 3));
    vfmadd231pd(carried_high, carry, shift);
    vmovapd(digit(2 * n_ - 1), carried_high);
  }

  const Xmm& load(const Xmm& to, const Xbyak::Address& from) {
    vmovupd(to, from);
    return to;
  }

  /// Repeats `body` with r8 as the digit's offset in an element.
  template <class Body>
  void for_each_digit(Body body) {
    Xbyak::Label again;
    xor_(r8d, r8d);
    L(again);
    body();
    add(r8, digit_bytes);
    cmp(r8, n_ * digit_bytes);
    jne(again);
  }

  void linear(bool adds) {
    for (int at = 0; at < n_ * digit_bytes; at += digit_bytes) {
      load(xmm0, ptr[rsi + at]);
      adds ? vaddpd(xmm0, xmm0, ptr[rdx + at]) : vsubpd(xmm0, xmm0, ptr[rdx + at]);
      vmovupd(ptr[rdi + at], xmm0);
    }
  }

  /// Reduces a + k b, where k is the double -1, 0 or 1. It subtracts the multiple of M that the two top
  /// digits suggest, and carries once.
  void reduce() {
    const Xmm& digit = xmm0;
    const Xmm& multiple = xmm1;
    const Xmm& sign = xmm4;
    const Xmm& anchor = load(xmm5, constant(anchor_));
    const Xmm& shift = load(xmm6, constant(shift_));
    const auto take = [&](const Xmm& to, int j) {
      vfmadd231pd(load(to, ptr[rsi + j * digit_bytes]), sign, ptr[rdx + j * digit_bytes]);
    };
    vmovddup(sign, qword[rcx]);
    take(multiple, n_ - 2);
    take(digit, n_ - 1);
    vfmadd231pd(multiple, digit, constant(base_));
    vfmadd213pd(multiple, load(digit, constant(top_inverse_)), constant(unit_anchor_));
    vsubpd(multiple, multiple, constant(unit_anchor_));
    for (int j = 0; j < n_; ++j) {
      const Xmm carry(2 + j % 2);
      take(digit, j);
      if (j == 0) vaddpd(digit, digit, multiple);
      if (j >= digits_.zero_digits) vfnmadd231pd(digit, multiple, constant(reducer_, j));
      if (j + 1 < n_) {
        vaddpd(carry, digit, anchor);
        vsubpd(carry, carry, anchor);
        vsubpd(digit, digit, carry);
      }
      if (j > 0) vfmadd231pd(digit, Xmm(3 - j % 2), shift);
      vmovupd(ptr[rdi + j * digit_bytes], digit);
    }
  }

  void multiply(Row x, Row y, Row into, std::optional<Row> from) {
    lea(rsi, ptr[in_frame(x)]);
    lea(rdx, ptr[in_frame(y)]);
    from ? lea(r8, ptr[in_frame(*from)]) : lea(r8, ptr[rip + empty_sums_]);
    lea(r9, ptr[in_frame(into)]);
    call(product_);
  }

  /// Reduces the sums that multiply() wrote last.
  void reduce_into(Row result) {
    lea(rsi, ptr[in_frame(quotient)]);
    lea(rdx, ptr[in_frame(result)]);
    call(reduction_);
  }

  /// Points rax and rcx, or else r10 and r11, at one member of two operands.
  void point_at(std::size_t member, int first, int second, bool others = false) {
    mov(others ? r10 : rax, qword[rdi + first * sizeof(Operands) + member]);
    mov(others ? r11 : rcx, qword[rdi + second * sizeof(Operands) + member]);
  }

  void gather(const Ymm& to, bool others = false) {
    vmovupd(Xmm(to.getIdx()), ptr[(others ? r10 : rax) + r8]);
    vinsertf128(to, to, ptr[(others ? r11 : rcx) + r8], 1);
  }

  void scatter(const Ymm& from, bool others = false) {
    vmovupd(ptr[(others ? r10 : rax) + r8], Xmm(from.getIdx()));
    vextractf128(ptr[(others ? r11 : rcx) + r8], from, 1);
  }

  void scatter_row(int second) {
    point_at(offsetof(Operands, out), 0, second);
    for_each_digit([&] {
      vmovapd(ymm0, ptr[in_row(result0)]);
      scatter(ymm0);
    });
  }

  /// The lanes hold a0 b0, a1 b0, a1 b1 and a0 b1. After one product and one reduction, the upper two are
  /// subtracted from and added to the lower two.
  void one_product() {
    mov(rax, qword[rdi + offsetof(Operands, a)]);
    mov(rcx, qword[rdi + offsetof(Operands, b)]);
    for_each_digit([&] {
      vbroadcastf128(ymm0, ptr[rax + r8]);
      vbroadcastf128(ymm1, ptr[rcx + r8]);
      vpermilpd(ymm0, ymm0, 0b0110);
      vpermilpd(ymm1, ymm1, 0b1100);
      vmovapd(ptr[in_row(x0)], ymm0);
      vmovapd(ptr[in_row(y0)], ymm1);
    });
    multiply(x0, y0, sums, std::nullopt);
    reduce_into(result0);
    for_each_digit([&] {
      vaddsubpd(xmm0, load(xmm0, ptr[in_row(result0)]), ptr[in_row(result0) + digit_bytes]);
      vmovapd(ptr[in_frame(result1) + r8], xmm0);
    });
    lea(rsi, ptr[in_frame(result1)]);
    mov(rdx, rsi);
    lea(rcx, ptr[rip + signs_]);
    mov(rdi, qword[rdi + offsetof(Operands, out)]);
    call(reduce_);
  }

  /// Each product has two lanes, for a0 b0 - a1 b1 and a1 b0 + a0 b1. That takes two products and one
  /// reduction.
  void two_products() {
    point_at(offsetof(Operands, a), 0, 1);
    point_at(offsetof(Operands, b), 0, 1, true);
    for_each_digit([&] {
      gather(ymm0);
      gather(ymm1, true);
      vmovapd(ptr[in_row(x0)], ymm0);
      vmovddup(ymm2, ymm1);
      vmovapd(ptr[in_row(y0)], ymm2);
      vpermilpd(ymm0, ymm0, 0b0101);
      vmovapd(ptr[in_row(x1)], ymm0);
      vpermilpd(ymm1, ymm1, 0b1111);
      vxorpd(ymm1, ymm1, constant(real_signs_));
      vmovapd(ptr[in_row(y1)], ymm1);
    });
    multiply(x0, y0, sums, std::nullopt);
    multiply(x1, y1, sums, sums);
    reduce_into(result0);
    scatter_row(1);
  }

  /// Each square has two lanes, for (a0 + a1)(a0 - a1) and (a1 + a1) a0.
  void two_squares(int second) {
    point_at(offsetof(Operands, a), 0, second);
    for_each_digit([&] {
      gather(ymm0);
      vpermilpd(ymm1, ymm0, 0b1111);
      vmovddup(ymm2, ymm0);
      vaddpd(ymm0, ymm0, ymm1);
      vsubpd(ymm1, ymm2, ymm1);
      vblendpd(ymm1, ymm1, ymm2, 0b1010);
      vmovapd(ptr[in_row(x0)], ymm0);
      vmovapd(ptr[in_row(y0)], ymm1);
    });
    multiply(x0, y0, sums, std::nullopt);
    reduce_into(result0);
    scatter_row(second);
  }

  /// Each product has one lane, in Karatsuba's three products and two reductions: with t = (a0 + a1) b0, the
  /// parts are t + a1 (-b0 - b1) and t + a0 (b1 - b0).
  void four_products(const std::array<int, 4>& operand) {
    const auto point_at_all = [&](std::size_t member) {
      point_at(member, operand[0], operand[1]);
      point_at(member, operand[2], operand[3], true);
    };
    for (const bool of_a : {true, false}) {
      point_at_all(of_a ? offsetof(Operands, a) : offsetof(Operands, b));
      for_each_digit([&] {
        gather(ymm2);
        gather(ymm3, true);
        vunpcklpd(ymm0, ymm2, ymm3);
        vunpckhpd(ymm1, ymm2, ymm3);
        vaddpd(ymm2, ymm0, ymm1);
        if (!of_a) {
          vxorpd(ymm2, ymm2, constant(signs_));
          vsubpd(ymm1, ymm1, ymm0);
        }
        vmovapd(ptr[in_row(of_a ? x0 : y1)], ymm2);
        vmovapd(ptr[in_row(of_a ? x1 : y2)], ymm1);
        vmovapd(ptr[in_row(of_a ? x2 : y0)], ymm0);
      });
    }
    multiply(x0, y0, sums, std::nullopt);
    multiply(x1, y1, more_sums, sums);
    reduce_into(result0);
    multiply(x2, y2, sums, sums);
    reduce_into(result1);
    point_at_all(offsetof(Operands, out));
    for_each_digit([&] {
      vmovapd(ymm0, ptr[in_row(result0)]);
      vunpckhpd(ymm1, ymm0, ptr[in_row(result1)]);
      vunpcklpd(ymm0, ymm0, ptr[in_row(result1)]);
      scatter(ymm0);
      scatter(ymm1, true);
    });
  }

  const Digits digits_;
  const int n_ = digits_.count;
  Xbyak::Label unit_anchor_, anchor_, base_, shift_, top_inverse_, empty_sums_, reducer_, signs_, real_signs_;
  std::vector<Xbyak::Label> full_rows_ = std::vector<Xbyak::Label>(n_);
  Xbyak::Label product_, reduction_, reduce_;
};

}  // namespace

std::shared_ptr<const void> generate_routines(WorkingForm::FormRoutines& routines, const Digits& digits) {
  auto generator = std::make_shared<Generator>(digits);
  generator->emit(routines);
  if (!generator->setProtectModeRE(/*throwException=*/false)) return nullptr;
  generator->names.publish(fmt::format("esidh_avx2_{}_digits_", digits.count), generator->getCurr(),
                           generator);
  return generator;
}

}  // namespace esidh::fp_asm::avx2
