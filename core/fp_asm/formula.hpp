#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/fp_asm/prices.hpp"
#include "core/fp_asm/routines.hpp"

// What the compiler hands to a back end, and what it gets back.

namespace esidh::fp_asm {

enum class Opcode : std::uint8_t { input, add, sub, mul, sqr, reduce, invert };

inline bool multiplies(Opcode opcode) { return opcode == Opcode::mul || opcode == Opcode::sqr; }

/// A straight list of instructions, each of which the working form has admitted.
struct Formula {
  struct Instruction {
    Opcode opcode;
    /// The operands are earlier instructions, and are the same where only one is read. An input has the
    /// number of an argument and the index of an element in it instead.
    int a;
    int b;
    /// The multiple of p that the form asked for. A reduction with the multiple 0 is a copy.
    int multiple = 0;
  };

  std::vector<Instruction> instructions;
  std::vector<int> outputs;  ///< These differ from each other, and none is an input.
  Routine invert = nullptr;  ///< It inverts a plain element.
  int shared_argument = -1;  ///< All its runs in a pack have the same argument of this number.
  /// Entry i + 1 says whether argument i lies in *rows*, and the first says so of the result. Each width() of
  /// its elements are then interleaved as the items of a batch are. A batch itself has no rows.
  std::array<bool, 4> in_rows{};
  static constexpr int the_result = -1;
};

/// Formulas whose calls are made together, so that they share the lanes. Equal ones follow each other.
using Pack = std::span<const Formula* const>;

/// The memory of one run of a formula. `result` and `scratch` overlap neither an argument nor each other.
/// Runs that are made together may all use the scratch space of the first.
struct Call {
  static constexpr int max_arguments = 3;

  Limb* result;
  std::array<const Limb*, max_arguments> arguments;
  Limb* scratch;
};

/// A formula that is ready to run, with no branch on any value.
struct FormulaCode {
  using Entry = void (*)(const Call* calls, const FormulaCode& code);

  FormulaCode() = default;
  FormulaCode(const FormulaCode&) = delete;
  FormulaCode& operator=(const FormulaCode&) = delete;
  virtual ~FormulaCode() = default;

  /// It takes one call for each formula that it was compiled from.
  void run(const Call* calls) const { entry(calls, *this); }

  Entry entry = nullptr;
  std::size_t scratch_limbs = 0;
  /// In lanes, these are its estimated picoseconds without the inversions.
  std::int64_t price = 0;
};

class WorkingForm;

/// Turns whole formulas into machine code for the usual limbs of one prime.
class FormulaCompiler {
 public:
  FormulaCompiler() = default;
  FormulaCompiler(const FormulaCompiler&) = delete;
  FormulaCompiler& operator=(const FormulaCompiler&) = delete;
  virtual ~FormulaCompiler() = default;

  /// The code keeps references to the compiler and to the form. Throws std::bad_alloc if the system has no
  /// more executable memory.
  [[nodiscard]] virtual std::shared_ptr<const FormulaCode> compile(const Formula& formula,
                                                                   const WorkingForm& form) const = 0;
};

}  // namespace esidh::fp_asm
