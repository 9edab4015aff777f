// The routines' entry points, for the System V calling convention: out, a, b and k arrive in rdi, rsi, rdx
// and rcx. Multiplications call shared product subroutines, so that all the hot code of a 12-limb prime
// stays in the CPU's cache of decoded instructions.

#include "core/fp_asm/adx/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/fp_asm/adx/assembler.hpp"
#include "core/fp_asm/adx/formulas.hpp"
#include "support/perf_map.hpp"

namespace esidh::fp_asm::adx {
namespace {

using Xbyak::Reg64;

constexpr std::array subroutine_names{"wide_product", "product", "product_sum", "wide_reduction"};

class Generator final : public Assembler, public FormulaCompiler {
 public:
  using Assembler::Assembler;

  void emit(Routines& routines) {
    const bool in_registers = limbs_ <= max_register_limbs;
    for (const Subroutine subroutine : {Subroutine::wide_product, Subroutine::product_sum,
                                        Subroutine::product, Subroutine::wide_reduction}) {
      align(32);
      L(subroutines_[static_cast<int>(subroutine)]);
      names.name(subroutine_names.at(static_cast<int>(subroutine)), getCurr());
      in_registers ? emit_in_registers(*this, subroutine) : emit_in_memory(*this, subroutine);
    }
    // The accumulator and three more are all that the subroutines touch, and eight need no saving.
    const auto registers = free_registers();
    const int used = std::min<int>(limbs_ + 3, std::ssize(registers));
    if (in_registers && used > 8) saved_.assign(registers.begin() + 8, registers.begin() + used);

    routines.fp2.mul = framed("fp2_mul", [&] { fp2_mul(); });
    routines.fp2.sqr = framed("fp2_sqr", [&] { fp2_sqr(); });
    linear_routines(routines.fp2, 2);
    routines.fp.mul = framed("fp_mul", [&] { fp_product(rdx); });
    routines.fp.sqr = framed("fp_sqr", [&] { fp_product(rsi); });
    linear_routines(routines.fp, 1);
    routines.montgomery_reduce = framed("montgomery_reduce", [&] {
      copy(rsp + frame.wide, rsi, 2 * limbs_);
      run(Subroutine::wide_reduction);
    });
  }

  [[nodiscard]] std::shared_ptr<const FormulaCode> compile(const Formula& formula,
                                                           const WorkingForm& form) const override {
    return generate_formula(formula, dynamic_cast<const LimbForm&>(form));
  }

  support::PerfMap names;

 private:
  template <class Body>
  Routine routine(std::string name, Body body) {
    align(32);
    names.name(std::move(name), getCurr());
    const auto entry = getCurr<Routine>();
    body();
    ret();
    return entry;
  }

  template <class Body>
  Routine framed(std::string name, Body body) {
    return routine(std::move(name), [&] {
      for (const Reg64& reg : saved_) push(reg);
      sub(rsp, frame.size);
      mov(qword[rsp + Frame::zero], 0);
      mov(qword[rsp + Frame::out_pointer], rdi);
      if (binding == Binding::shape) {
        const int skipped = 8 * modulus.zero_limbs;
        copy(rsp + frame.reducer + skipped, r8 + offsetof(Routines, modulus.p_plus_1) + skipped,
             limbs_ - modulus.zero_limbs);
      }
      body();
      add(rsp, frame.size);
      std::for_each(saved_.rbegin(), saved_.rend(), [&](const Reg64& reg) { pop(reg); });
    });
  }

  void run(Subroutine subroutine) { call(subroutines_[static_cast<int>(subroutine)]); }

  void linear_routines(Arithmetic& arithmetic, int parts) {
    const auto for_each_part = [&](const char* name, auto emit_part) {
      return routine(std::string(parts == 1 ? "fp_" : "fp2_") + name, [&] {
        for (int part = 0; part < parts; ++part) emit_part(part * bytes_);
      });
    };
    arithmetic.add = for_each_part("add", [&](int at) { sum(rdi + at, rsi + at, rdx + at); });
    arithmetic.sub = for_each_part("sub", [&](int at) { sum_minus(rdi + at, rsi + at, rcx, rdx + at); });
    arithmetic.reduce = for_each_part("reduce", [&](int at) { subtract_if_fits(rdi + at, rsi + at, rcx); });
  }

  void copy(const RegExp& out, const RegExp& a, int limbs) {
    for (int j = 0; j < limbs; ++j) {
      mov(rax, qword[a + 8 * j]);
      mov(qword[out + 8 * j], rax);
    }
  }

  void run(Subroutine subroutine, const RegExp& multiplier) {
    const Reg64 pointer = multiplier_register();
    lea(pointer, ptr[multiplier]);
    if (pointer == rdx) mov(qword[rsp + Frame::x_pointer], pointer);
    run(subroutine);
  }

  void fp_product(const Reg64& other) {
    copy(rsp + Frame::y, other, limbs_);
    run(Subroutine::product, rsi);
  }

  void fp2_mul() {
    const RegExp y = rsp + Frame::y;
    const auto reload_operands = [&] {
      mov(rsi, qword[rsp + Frame::a_pointer]);
      mov(rdx, qword[rsp + Frame::b_pointer]);
      mov(rcx, qword[rsp + Frame::k_pointer]);
    };
    mov(qword[rsp + Frame::a_pointer], rsi);
    mov(qword[rsp + Frame::b_pointer], rdx);
    mov(qword[rsp + Frame::k_pointer], rcx);

    sum(y, rsi, rsi + bytes_);
    run(Subroutine::wide_product, rdx);

    reload_operands();
    minus_both(y, rcx, rdx, rdx + bytes_);
    run(Subroutine::product_sum, rsi + bytes_);

    reload_operands();
    sum_minus(y, rcx, rdx + bytes_, rdx);
    add(qword[rsp + Frame::out_pointer], bytes_);
    run(Subroutine::product_sum, rsi);
  }

  void fp2_sqr() {
    const RegExp y = rsp + Frame::y;
    mov(qword[rsp + Frame::a_pointer], rsi);

    sum(y, rsi, rsi + bytes_);
    sum_minus(rsp + frame.x, rsi, rcx, rsi + bytes_);
    run(Subroutine::product, rsp + frame.x);

    mov(rsi, qword[rsp + Frame::a_pointer]);
    sum(y, rsi, rsi);
    add(qword[rsp + Frame::out_pointer], bytes_);
    run(Subroutine::product, rsi + bytes_);
  }

  std::array<Xbyak::Label, 4> subroutines_;
  std::vector<Reg64> saved_;
};

}  // namespace

std::shared_ptr<const void> generate_routines(Routines& routines, Binding binding) {
  Routines generated = routines;
  auto generator = std::make_shared<Generator>(routines.modulus, binding);
  generator->emit(generated);
  if (!generator->setProtectModeRE(/*throwException=*/false)) return nullptr;
  routines = generated;
  routines.compiler = generator.get();
  routines.code = {generator->getCode(), generator->getSize()};
  generator->names.publish(fmt::format("esidh_adx_{}_limbs_", routines.modulus.limbs), generator->getCurr(),
                           generator);
  return generator;
}

}  // namespace esidh::fp_asm::adx
