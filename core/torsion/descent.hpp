#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "core/curves/group_law.hpp"

// The points that a compressed key is written in terms of. They depend on the curve alone;
// docs/protocols.md defines them.

namespace esidh::core {

/// Elligator's values for x = -A/(1 + w^2), with w = 1 + i, 2 + i, and so on.
class Elligator {
 public:
  static constexpr int usual_size = 32;
  struct Entry {
    Fp2 w;
    Fp2 factor;  ///< -1/(1 + w^2), or 0.
  };

  explicit Elligator(const Field& field, int size = usual_size);
  [[nodiscard]] const Field& field() const { return field_; }
  /// Reads the table or, past its end, computes the entry.
  [[nodiscard]] Entry at(int index) const;

 private:
  const Field& field_;
  std::vector<Entry> table_;
};

/// No more points were found, as happens on no supersingular curve but with a negligible probability.
struct SearchFailed : std::runtime_error {
  SearchFailed() : std::runtime_error("no basis was found on its curve") {}
};

/// The sequence of points of one curve. They come in entangled pairs, with x and -A - x, whose y differ by
/// the factor w. The curve is scaled so that the first y is 1, which leaves the first pair without a square
/// root.
class Candidates {
 public:
  /// With `two_descent`, only pairs whose x are no squares are taken. Each of those generates E/2E.
  Candidates(const Elligator& elligator, const Fp2& a, bool two_descent);

  [[nodiscard]] const GroupLaw& law() const { return law_; }
  /// These throw SearchFailed.
  Fp2 x_var(int index);
  GroupLaw::Affine point_var(int index);
  /// The y of a point of the curve: the root whose real part, or failing that whose imaginary part, is even.
  [[nodiscard]] Fp2 y_var(const Fp2& x) const;

 private:
  struct Pair {
    Fp2 x;
    Fp2 w;
    std::optional<Fp2> y;
  };

  Pair& pair_var(int index);

  const Elligator& elligator_;
  bool two_descent_;
  GroupLaw law_;
  int tried_ = 0;
  std::vector<Pair> pairs_;
};

}  // namespace esidh::core
