#include "core/fp_asm/adx/formulas.hpp"

#include <fmt/format.h>

#include <new>

#include "core/fp_asm/adx/linear_assembler.hpp"
#include "core/fp_asm/limb_code.hpp"
#include "support/perf_map.hpp"

namespace esidh::fp_asm::adx {
namespace {

/// Longer sums are called, so that the formulas stay in the CPU's cache of decoded instructions.
constexpr int most_inlined_limbs = 5;

class FormulaRoutine final : public FormulaCode, public LinearAssembler {
 public:
  FormulaRoutine(const Formula& formula, const LimbForm& form)
      : LinearAssembler(form.scalar().modulus.limbs, 4096, Xbyak::AutoGrow),
        placement_(formula, form.limbs()) {
    // These hold the bases of the places, and every routine keeps them.
    const std::array bases{rbx, rbp, r12, r13, r14};
    for (const Xbyak::Reg64& base : bases) push(base);
    mov(bases[Place::scratch], qword[rdi + offsetof(Call, scratch)]);
    mov(bases[Place::result], qword[rdi + offsetof(Call, result)]);
    for (int i = 0; i < Call::max_arguments; ++i)
      mov(bases.at(Place::first_argument + i), qword[rdi + offsetof(Call, arguments) + i * sizeof(Limb*)]);
    const auto place_of = [&](std::size_t value) {
      return bases.at(placement_.places[value].base) + placement_.places[value].offset * sizeof(Limb);
    };
    for (std::size_t now = 0; now < formula.instructions.size(); ++now) {
      const Formula::Instruction& each = formula.instructions[now];
      if (each.opcode != Opcode::input)
        emit(formula, each, form, place_of(now), place_of(each.a), place_of(each.b));
    }
    for (const Xbyak::Reg64& base : {r14, r13, r12, rbp, rbx}) pop(base);
    ret();
    calcJmpAddress();
    if (!setProtectModeRE(/*throwException=*/false)) throw std::bad_alloc();
    entry = getCode<Entry>();
    scratch_limbs = placement_.scratch_limbs;
  }

 private:
  using Place = Placement::Place;

  void emit(const Formula& formula, const Formula::Instruction& each, const LimbForm& form, const RegExp& out,
            const RegExp& a, const RegExp& b) {
    if (each.opcode != Opcode::add) mov(rcx, reinterpret_cast<std::uintptr_t>(form.constant(each.multiple)));
    if (limbs_ <= most_inlined_limbs && (each.opcode == Opcode::add || each.opcode == Opcode::sub)) {
      for (int at = 0; at < form.parts() * bytes_; at += bytes_)
        each.opcode == Opcode::add ? sum(out + at, a + at, b + at) : sum_minus(out + at, a + at, rcx, b + at);
      return;
    }
    lea(rdi, ptr[out]);
    lea(rsi, ptr[a]);
    lea(rdx, ptr[b]);
    mov(r8, reinterpret_cast<std::uintptr_t>(&form.scalar()));
    mov(rax, reinterpret_cast<std::uintptr_t>(routine_for(each.opcode, formula, form)));
    call(rax);
  }

  Placement placement_;
};

}  // namespace

std::shared_ptr<const FormulaCode> generate_formula(const Formula& formula, const LimbForm& form) {
  auto code = std::make_shared<FormulaRoutine>(formula, form);
  support::PerfMap names;
  names.name("formula", code->getCode());
  names.publish(fmt::format("esidh_adx_{}_limbs_", form.scalar().modulus.limbs), code->getCurr(), code);
  return code;
}

}  // namespace esidh::fp_asm::adx
