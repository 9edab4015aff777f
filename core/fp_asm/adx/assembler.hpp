#pragma once

#include <vector>

#include "core/fp_asm/adx/generator.hpp"
#include "core/fp_asm/adx/linear_assembler.hpp"

namespace esidh::fp_asm::adx {

/// The stack frame of a multiplying routine, in bytes from its stack pointer. The product subroutines take
/// their operands from here, which leaves every register but three for the accumulator.
struct Frame {
  static constexpr int zero = 0;          ///< A zero limb, for adding a carry flag.
  static constexpr int x_pointer = 8;     ///< Where the multiplier is.
  static constexpr int out_pointer = 16;  ///< Where the result goes.
  static constexpr int a_pointer = 24;
  static constexpr int b_pointer = 32;
  static constexpr int k_pointer = 40;
  static constexpr int y = 48;  ///< The multiplicand.

  explicit Frame(int limbs)
      : x(y + 8 * limbs),
        wide(x + 8 * limbs),
        sum(wide + 16 * limbs),
        reducer(sum + 16 * limbs + 16),
        size(reducer + 8 * limbs) {}

  int x;        ///< Room for a multiplier.
  int wide;     ///< A double-width product.
  int sum;      ///< The accumulator, where it does not fit in registers.
  int reducer;  ///< p + 1, where the code does not hold it.
  int size;
};

/// The subroutines that routines call. Each clobbers every register.
enum class Subroutine {
  wide_product,    ///< wide = XY.
  product,         ///< out = XY/R.
  product_sum,     ///< out = (wide + XY)/R.
  wide_reduction,  ///< out = wide/R.
};

inline bool has_product(Subroutine subroutine) { return subroutine != Subroutine::wide_reduction; }
inline bool reduces(Subroutine subroutine) { return subroutine != Subroutine::wide_product; }
inline bool adds_wide(Subroutine subroutine) {
  return subroutine == Subroutine::product_sum || subroutine == Subroutine::wide_reduction;
}

inline constexpr int max_register_limbs = 12;

/// The code buffer for one prime, with what all emitters share.
class Assembler : public LinearAssembler {
 public:
  Assembler(const Modulus& m, Binding bound_to)
      : LinearAssembler(m.limbs, capacity, Xbyak::DontSetProtectRWE),
        modulus(m),
        frame(m.limbs),
        binding(bound_to) {
    // Without zero limbs the reduction adds q p. With them it drops the low limb and adds q (p + 1).
    L(reducer_);
    for (int i = 0; i < m.limbs; ++i) dq(m.zero_limbs > 0 ? m.p_plus_1[i] : m.p[i]);
    dq(m.minus_inverse);
    dq(~Limb{0});
  }

  /// A limb of the frame as a subroutine sees it, behind its return address.
  [[nodiscard]] Xbyak::Address in_frame(int offset, int limb = 0) const {
    return qword[rsp + (8 + offset + 8 * limb)];
  }
  [[nodiscard]] Xbyak::Address reducer(int limb) {
    return binding == Binding::prime ? qword[rip + reducer_ + 8 * limb] : in_frame(frame.reducer, limb);
  }

  [[nodiscard]] Xbyak::Address minus_inverse() { return qword[rip + reducer_ + 8 * modulus.limbs]; }
  [[nodiscard]] Xbyak::Address all_ones() { return qword[rip + reducer_ + 8 * (modulus.limbs + 1)]; }

  /// The register that points at the multiplier. Where the accumulator leaves none it is rdx, and each row
  /// loads that from the frame.
  [[nodiscard]] Xbyak::Reg64 multiplier_register() const {
    return modulus.limbs < max_register_limbs ? free_registers().at(modulus.limbs + 2) : rdx;
  }

  /// The registers of a subroutine besides rdx, the implicit operand of mulx.
  [[nodiscard]] std::vector<Xbyak::Reg64> free_registers() const {
    return {rax, rcx, rdi, r8, r9, r10, r11, rsi, rbx, rbp, r12, r13, r14, r15};
  }

  const Modulus modulus;
  const Frame frame;
  const Binding binding;

 private:
  static constexpr std::size_t capacity = std::size_t{128} << 10;
  Xbyak::Label reducer_;
};

/// Unrolled rows on an accumulator in registers, for up to max_register_limbs.
void emit_in_registers(Assembler& as, Subroutine subroutine);

/// A loop over rows on an accumulator in memory, for any prime.
void emit_in_memory(Assembler& as, Subroutine subroutine);

}  // namespace esidh::fp_asm::adx
