// Runs generated AVX-512 code on a CPU that has only AVX2. A program that links the emulator gets a handler
// of SIGILL, and a cpu_features() by which ifma is available.
//
// The handler takes over at the first instruction that the CPU lacks, and hands back after the next
// vzeroupper. It runs every instruction between them, also those that the CPU has: a trap is slow, and a VEX
// instruction that ran unseen would not clear the upper half of its zmm register. An instruction there that
// is not in the table of instructions.cpp aborts the program.
//
// Generated code has a vzeroupper just before it calls or returns to C++, which may overwrite zmm16 to zmm31
// and the masks. The emulator always overwrites them there, so that code which relies on them fails.
//
// With ESIDH_EMULATOR_COUNTS set, the program prints the counts as it exits.

#pragma once

#include <cstdint>

namespace esidh::emulator {

enum class Mode {
  native,    ///< The CPU has IFMA, and nothing traps.
  emulated,  ///< The CPU has AVX2, and no AVX-512.
  unable     ///< The CPU lacks AVX2, or would run a part of AVX-512 itself, in registers that we do not read.
};
Mode mode();

/// What a test says when it is skipped in Mode::unable.
inline constexpr const char* why_unable = "this CPU lacks IFMA, and the emulator needs AVX2 without AVX-512";

struct Counts {
  std::uint64_t ifma = 0;
  std::uint64_t other_vector = 0;  ///< These include the moves into masks.
  std::uint64_t scalar = 0;
  std::uint64_t traps = 0;
};
/// The instructions that all threads have emulated so far.
Counts counts();

}  // namespace esidh::emulator
