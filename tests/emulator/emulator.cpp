#include "tests/emulator/emulator.hpp"

#include <ucontext.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <memory>
#include <set>
#include <string>

#include "core/fp_asm/cpu.hpp"
#include "tests/emulator/decoder.hpp"

namespace esidh::emulator {
namespace {

bool cpu_has(const std::string& flag) {
  static const std::set<std::string> words = [] {
    std::ifstream file("/proc/cpuinfo");
    return std::set<std::string>{std::istream_iterator<std::string>(file), {}};
  }();
  return words.contains(flag);
}

/// The start of the area in which Linux saves a thread's vectors for a handler, in XSAVE's standard format.
struct SavedVectors {
  using Halves = std::array<std::array<Word, 2>, 16>;
  static constexpr Word has_low = 2;
  static constexpr Word has_high = 4;

  std::array<char, 160> x87;
  Halves low;
  std::array<char, 96> reserved;
  Word in_use;  ///< XSTATE_BV. Halves whose bit is clear are zero, whatever stands in their place.
  std::array<char, 56> rest_of_header;
  Halves high;
};
static_assert(offsetof(SavedVectors, in_use) == 512 && offsetof(SavedVectors, high) == 576);

/// Where a context has each general register, in the order of their encodings.
constexpr std::array saved_places{REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                  REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};

/// The CPU ran since the last vzeroupper, so the upper halves are zero and what it lacks holds rubbish.
void take_over(Machine& machine, const mcontext_t& context) {
  for (std::size_t i = 0; i < saved_places.size(); ++i) machine.general[i] = context.gregs[saved_places[i]];
  machine.rip = context.gregs[REG_RIP];
  machine.flags = context.gregs[REG_EFL];
  const auto& saved = *reinterpret_cast<const SavedVectors*>(context.fpregs);
  constexpr Word rubbish = 0x9e37'79b9'7f4a'7c69;
  for (int i = 0; i < 16; ++i) {
    Vector& vector = machine.zmm[i] = {};
    if ((saved.in_use & SavedVectors::has_low) != 0) std::memcpy(vector.data(), &saved.low[i], 16);
    if ((saved.in_use & SavedVectors::has_high) != 0) std::memcpy(&vector[2], &saved.high[i], 16);
    machine.zmm[16 + i].fill(rubbish * (i + 1));
  }
  machine.k.fill(rubbish);
}

void save_scalars(const Machine& machine, mcontext_t& context) {
  for (std::size_t i = 0; i < saved_places.size(); ++i) context.gregs[saved_places[i]] = machine.general[i];
  context.gregs[REG_RIP] = machine.rip;
  context.gregs[REG_EFL] = machine.flags;
}

/// This follows a vzeroupper, which leaves only the low 128 bits.
void hand_back(const Machine& machine, mcontext_t& context) {
  save_scalars(machine, context);
  auto& saved = *reinterpret_cast<SavedVectors*>(context.fpregs);
  for (int i = 0; i < 16; ++i) saved.low[i] = {machine.zmm[i][0], machine.zmm[i][1]};
  saved.in_use = (saved.in_use | SavedVectors::has_low) & ~SavedVectors::has_high;
}

/// Does what the trap flag does after each instruction. The handler may read the general registers.
void report_step(const Machine& machine, ucontext_t& context) {
  struct sigaction action{};
  sigaction(SIGTRAP, nullptr, &action);
  if ((action.sa_flags & SA_SIGINFO) == 0) refuse(machine.rip, "is stepped without an SA_SIGINFO handler");
  save_scalars(machine, context.uc_mcontext);
  siginfo_t info{};
  info.si_signo = SIGTRAP;
  info.si_code = TRAP_TRACE;
  action.sa_sigaction(SIGTRAP, &info, &context);
}

std::array<std::atomic<std::uint64_t>, 3> group_totals;
std::atomic<std::uint64_t> trap_total;

struct ThreadState {
  Machine machine;
  Decoder decoder;
  std::array<char, 1 << 17> signal_stack;
};

void emulate(ThreadState& state, ucontext_t& context) {
  Machine& machine = state.machine;
  take_over(machine, context.uc_mcontext);
  constexpr Word trap_flag = 0x100;
  const bool is_stepped = (machine.flags & trap_flag) != 0;
  std::array<std::uint64_t, group_totals.size()> done{};
  for (bool goes_on = true; goes_on;) {
    const Instruction& now = state.decoder.at(machine.rip);
    machine.rip += now.length;
    now.action(machine, now);
    ++done[static_cast<int>(now.group)];
    if (is_stepped) report_step(machine, context);
    goes_on = !now.hands_back;
  }
  hand_back(machine, context.uc_mcontext);
  for (std::size_t i = 0; i < done.size(); ++i) group_totals[i] += done[i];
  ++trap_total;
}

/// Beyond its first check this interrupts only generated code, which holds no lock, and so it may allocate.
void on_illegal_instruction(int /*signal*/, siginfo_t* info, void* untyped) {
  auto& context = *static_cast<ucontext_t*>(untyped);
  const bool was_sent = info->si_code <= 0;
  if (was_sent || !is_avx512(context.uc_mcontext.gregs[REG_RIP])) {
    std::signal(SIGILL, SIG_DFL);
    std::raise(SIGILL);
    return;
  }
  thread_local const auto state = std::make_unique<ThreadState>();
  if (context.uc_stack.ss_size == 0) {
    // The emulated code may grow the stack that we are on. Linux takes the thread's signal stack from the
    // context as we return, and the same instruction then traps onto that.
    context.uc_stack = {state->signal_stack.data(), 0, state->signal_stack.size()};
    return;
  }
  emulate(*state, context);
}

void print_counts() {
  const Counts all = counts();
  std::fprintf(stderr, "emulator: %lu IFMA, %lu other vector and %lu scalar instructions in %lu traps\n",
               all.ifma, all.other_vector, all.scalar, all.traps);
}

[[gnu::constructor]] void install() {
  if (std::getenv("ESIDH_EMULATOR_COUNTS") != nullptr) std::atexit(print_counts);
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = on_illegal_instruction;
  if (mode() == Mode::emulated) sigaction(SIGILL, &action, nullptr);
}

}  // namespace

Mode mode() {
  if (cpu_has("avx512ifma") && cpu_has("avx512vl")) return Mode::native;
  return cpu_has("avx2") && !cpu_has("avx512f") ? Mode::emulated : Mode::unable;
}

Counts counts() { return {group_totals[0], group_totals[1], group_totals[2], trap_total}; }

}  // namespace esidh::emulator

/// This replaces the library's function. The CPU counts as priced, since a race of emulated code says
/// nothing.
const esidh::fp_asm::CpuFeatures& esidh::fp_asm::cpu_features() {
  using emulator::cpu_has;
  static const CpuFeatures features{.bmi2 = cpu_has("bmi2"),
                                    .adx = cpu_has("adx"),
                                    .avx2 = cpu_has("avx2"),
                                    .fma = cpu_has("fma"),
                                    .ifma = emulator::mode() != emulator::Mode::unable,
                                    .is_priced = true};
  return features;
}
