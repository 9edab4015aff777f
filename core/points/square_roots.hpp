#pragma once

#include <span>
#include <vector>

#include "core/compiler/program.hpp"
#include "core/field/element.hpp"

namespace esidh::core {

/// Takes many square roots at once, whose powers share the lanes. It is immutable, and keeps a reference to
/// the field.
class SquareRoots {
 public:
  explicit SquareRoots(const Field& field);

  /// What square_root() gives for each element.
  [[nodiscard]] std::vector<Fp2> of(std::span<const Fp2> squares) const;

 private:
  /// Each replaces elements by their RootPower. The second takes at most as many as there are lanes.
  void raise(std::span<Fp> elements) const;
  void raise_in_lanes(std::span<Fp> elements) const;

  const Field& field_;
  Program square_;
  Program multiply_;
};

}  // namespace esidh::core
