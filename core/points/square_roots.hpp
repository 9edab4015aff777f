#pragma once

#include <span>
#include <vector>

#include "core/compiler/program.hpp"
#include "core/field/element.hpp"

namespace esidh::core {

/// Takes square roots, whose powers run in the lanes where that is faster. It is immutable, and keeps a
/// reference to the field.
class SquareRoots {
 public:
  explicit SquareRoots(const Field& field);

  /// What square_root() gives for each element.
  [[nodiscard]] std::vector<Fp2> of(std::span<const Fp2> squares) const;
  [[nodiscard]] std::optional<Fp2> of_var(const Fp2& a) const {
    return is_square_var(a) ? std::optional(of({&a, 1})[0]) : std::nullopt;
  }

 private:
  /// Each replaces elements by their RootPower. The second takes at most as many as there are lanes.
  void raise(std::span<Fp> elements) const;
  void raise_in_lanes(std::span<Fp> elements) const;

  const Field& field_;
  Program square_;
  Program multiply_;
  std::size_t least_for_lanes_ = 1;  ///< Fewer powers are faster on 64-bit limbs.
};

}  // namespace esidh::core
