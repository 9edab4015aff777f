#pragma once

#include <vector>

#include "core/fp_asm/formula.hpp"

namespace esidh::fp_asm {

/// Where each value of a formula lies, if each is a whole element in memory.
struct Placement {
  struct Place {
    static constexpr std::uint16_t scratch = 0;
    static constexpr std::uint16_t result = 1;
    static constexpr std::uint16_t first_argument = 2;

    std::uint16_t base = scratch;
    std::uint32_t offset = 0;  ///< It counts limbs.
  };

  /// No instruction writes over one of its own operands.
  Placement(const Formula& formula, std::size_t element_limbs);

  std::vector<Place> places;  ///< There is one for each instruction.
  std::size_t scratch_limbs = 0;
};

class LimbForm;

/// The routine that an instruction calls. An input has none.
Routine routine_for(Opcode opcode, const Formula& formula, const LimbForm& form);

/// Code that calls the form's routines one by one. It keeps a reference to the form.
std::shared_ptr<const FormulaCode> interpreted(const Formula& formula, const LimbForm& form);

}  // namespace esidh::fp_asm
