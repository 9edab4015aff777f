#pragma once

#include <vector>

#include "core/compiler/program.hpp"

namespace esidh::core {

/// A typical piece of a chain, for timing a field's code: two multiplications by 4, and four evaluations. The
/// elements are all zero, since no routine's time depends on its values.
class Lap {
 public:
  /// It keeps a reference to the field.
  explicit Lap(const Field& field);

  /// Runs it, and returns the seconds that it took.
  double run();

 private:
  Program multiply_;
  Program evaluate_;
  std::size_t work_limbs_;
  std::vector<Limb> operands_;
  std::vector<Limb> work_;
};

}  // namespace esidh::core
