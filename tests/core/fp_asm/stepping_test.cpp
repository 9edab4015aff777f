// Valgrind cannot run AVX-512, so the generated code of ifma gets another check of constant time. The CPU
// steps through it one instruction at a time. If the instruction pointer, the flags and all general registers
// are the same at every step for different elements, then so are all branches and addresses.

#if defined(__x86_64__)

#include <gtest/gtest.h>
#include <ucontext.h>

#include <csignal>

#include "tests/core/fp_asm/lane_rig.hpp"

namespace esidh::core {
namespace {

struct Steps {
  std::uint64_t count = 0;
  std::uint64_t digest = 0;

  bool operator==(const Steps&) const = default;
};
Steps seen_steps;

void note_step(int /*signal*/, siginfo_t* /*info*/, void* context) {
  ++seen_steps.count;
  for (int i = REG_R8; i <= REG_EFL; ++i) {
    const auto value = static_cast<std::uint64_t>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[i]);
    seen_steps.digest = std::rotl(seen_steps.digest ^ value, 23) * 0x9e37'79b9'7f4a'7c15;
  }
}

/// Calls the code with the trap flag set, and with every general register that it does not read cleared.
[[gnu::noinline]] Steps steps_of(const fp_asm::FormulaCode& code, const fp_asm::Call* calls) {
  struct sigaction action{};
  struct sigaction before{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = note_step;
  sigaction(SIGTRAP, &action, &before);
  seen_steps = {};
  const fp_asm::FormulaCode* self = &code;
  fp_asm::FormulaCode::Entry entry = code.entry;
  asm volatile(
      "lea -128(%%rsp), %%rsp; push %%rbp; push %%rbx; mov %%rsp, %%rbp; and $-16, %%rsp\n"
      ".irp r, rbx, rcx, rdx, r8, r9, r10, r11, r12, r13, r14, r15; xor %%\\r, %%\\r; .endr\n"
      "pushf; orq $0x100, (%%rsp); popf; call *%%rax; pushf; andq $~0x100, (%%rsp); popf\n"
      "mov %%rbp, %%rsp; pop %%rbx; pop %%rbp; lea 128(%%rsp), %%rsp"
      : "+a"(entry), "+D"(calls), "+S"(self)
      :
      : "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "memory", "cc");
  sigaction(SIGTRAP, &before, nullptr);
  return seen_steps;
}

/// Whether a formula takes the same steps on zeros and on random elements. Alone, in a full pack and on a
/// batch, it has every kind of stage.
bool steps_ignore_values(const mpz_class& p, Backend backend) {
  const Field field(p, backend);
  const WorkingForm& form = field.form();
  const fp_asm::Formula formula{{{Opcode::input, 0, 0},
                                 {Opcode::input, 0, 1},
                                 {Opcode::sub, 0, 1, 1},
                                 {Opcode::reduce, 2, 2, 1},
                                 {Opcode::mul, 3, 0, 2},
                                 {Opcode::mul, 3, 1, 2},
                                 {Opcode::sqr, 4, 4, 2},
                                 {Opcode::mul, 5, 6, 4}},
                                {7}};
  Dice dice;
  bool same = true;
  for (const auto& code :
       {form.compile(std::array{&formula}), form.compile(std::vector(form.full_pack(), &formula)),
        form.compile_batch(formula)}) {
    if (code == nullptr) continue;
    const int inputs = 2 * form.width();
    Stored memory(form.limbs(inputs + form.width()) + code->scratch_limbs);
    const auto element = [&](int index) { return &memory[form.limbs(index)]; };
    std::vector<fp_asm::Call> calls;
    calls.reserve(form.full_pack());
    for (int run = 0; run < form.full_pack(); ++run)
      calls.push_back({element(inputs + run), {element(2 * run)}, element(inputs + form.width())});
    const Steps on_zeros = steps_of(*code, calls.data());
    EXPECT_GT(on_zeros.count, 100);
    EXPECT_EQ(steps_of(*code, calls.data()), on_zeros) << "the steps do not even repeat";
    for (int i = 0; i < inputs; ++i) store(element(i), fp2_var(field, {dice.below(p), dice.below(p)}));
    same = same && steps_of(*code, calls.data()) == on_zeros;
  }
  return same;
}

// The passes over digits are unrolled for the first prime, and loops for the others. The third has the size
// of p751, and the last has the most limbs that ifma takes, and no zero digit.
TEST(SingleSteps, OfIfmaDoNotDependOnValues) {
  if (!fp_asm::find_backend(Backend::ifma)->runs_here()) GTEST_SKIP() << "this CPU lacks AVX-512 IFMA";
  EXPECT_TRUE(steps_ignore_values(tightest_prime(4, 8, 4), Backend::ifma));
  EXPECT_TRUE(steps_ignore_values(tightest_prime(7, 8, two_to(216)), Backend::ifma));
  EXPECT_TRUE(steps_ignore_values(tightest_prime(7, 8, two_to(216)), Backend::ifma256));
  EXPECT_TRUE(steps_ignore_values(tightest_prime(12, 8, two_to(372)), Backend::ifma));
  EXPECT_TRUE(steps_ignore_values(tightest_prime(24, 8, 4), Backend::ifma));
}

TEST(SingleSteps, ShowValuesThatReachTheGeneralRegisters) {
  if (!fp_asm::find_backend(Backend::adx)->runs_here()) GTEST_SKIP() << "this CPU lacks ADX or BMI2";
  EXPECT_FALSE(steps_ignore_values(tightest_prime(2, 1024, 4), Backend::adx));
}

}  // namespace
}  // namespace esidh::core

#endif
