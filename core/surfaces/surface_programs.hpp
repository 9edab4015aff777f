#pragma once

#include "core/curves/curve_programs.hpp"

namespace esidh::core {

/// The compiled steps of a chain in dimension two. Their points come in twos, such as a kernel's generators,
/// since the eight coordinates of those fill the lanes. In theta coordinates, they are squares. layout.hpp
/// has the order of the elements.
struct SurfacePrograms {
  explicit SurfacePrograms(const Field& field);

  /// It takes pairs to theta coordinates, and its construction reads the two curves.
  StepPrograms gluing;
  /// Its `multiply_first` doubles pairs on the two curves, and its construction reads the step before.
  StepPrograms theta;
};

}  // namespace esidh::core
