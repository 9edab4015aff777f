#pragma once

#include <cstdint>
#include <span>

#include "core/fp_asm/modulus.hpp"

namespace esidh::fp_asm {

struct Routines;
class FormulaCompiler;

using CodeBytes = std::span<const std::uint8_t>;

/// Every routine has this form, and ignores the operands that it has no use for. `k` is a multiple of p.
using Routine = void (*)(Limb* out, const Limb* a, const Limb* b, const Limb* k, const Routines& routines);

/// The arithmetic of Fp or of Fp2, whose real and imaginary limbs lie end to end. Nothing is reduced below
/// p: bounds.hpp has the contract that keeps every intermediate value below W. `out` may be an
/// operand of add, sub and reduce, but not of mul and sqr.
struct Arithmetic {
  Routine add = nullptr;     ///< a + b.
  Routine sub = nullptr;     ///< a + k - b.
  Routine reduce = nullptr;  ///< a - k if that is not negative, else a.
  /// ab/R. In Fp2, with t = (a0 + a1) b0, the parts are t + a1 (k - b0 - b1) and t + a0 (k - b0 + b1):
  /// three products and two reductions, and no double-width subtraction.
  Routine mul = nullptr;
  Routine sqr = nullptr;  ///< a^2/R. In Fp2, the parts are (a0 + a1)(a0 + k - a1) and 2 a0 a1.
};

struct Routines {
  Modulus modulus;
  Arithmetic fp;
  Arithmetic fp2;
  /// a/R, for an integer a of twice the limbs. The result is below a/R + p.
  Routine montgomery_reduce = nullptr;
  /// It belongs to the owner of the routines. Without one, a formula calls them one by one.
  const FormulaCompiler* compiler = nullptr;
  /// Their generated code, if it may be moved to other physical pages.
  CodeBytes code{};
};

/// What a set of routines is made for.
enum class Binding {
  prime,  ///< The routines may hold p in their code.
  shape,  ///< They read p from their modulus, which may change to any with the same limbs and zero limbs.
          ///< There is at least one zero limb.
};

}  // namespace esidh::fp_asm
