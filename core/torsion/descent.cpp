#include "core/torsion/descent.hpp"

#include "core/curves/points.hpp"

namespace esidh::core {
namespace {

/// Every fourth value gives a pair.
constexpr int max_tries = 4096;

}  // namespace

Elligator::Elligator(const Field& field, int size) : field_(field) {
  while (std::ssize(table_) < size) table_.push_back(at(static_cast<int>(table_.size())));
}

Elligator::Entry Elligator::at(int index) const {
  if (index < std::ssize(table_)) return table_[index];
  // The imaginary part only moves on in a toy field.
  const Fp2 w = fp2_var(field_, {index + 1, 1 + (index + 1) / field_.prime()});
  return {w, -inverse_var(one(field_) + square(w))};
}

Candidates::Candidates(const Elligator& elligator, const Fp2& a, bool two_descent)
    : elligator_(elligator), two_descent_(two_descent), law_{a, a, one(a.field())} {
  Pair& first = pair_var(0);
  law_.b = y_squared(first.x, a);
  first.y = law_.a4;
}

Candidates::Pair& Candidates::pair_var(int index) {
  const Fp2& a = law_.a2;
  while (std::ssize(pairs_) <= index) {
    if (tried_ == max_tries) throw SearchFailed();
    const auto [w, factor] = elligator_.at(tried_++);
    const Pair pair = a.is_zero_var() ? Pair{w, fp2_var(a.field(), {0, 1}), {}} : Pair{a * factor, w, {}};
    if (w.is_zero_var() || (two_descent_ && is_square_var(pair.x))) continue;
    const Fp2 cubic = y_squared(pair.x, a);
    if (!cubic.is_zero_var() && is_square_var(cubic)) pairs_.push_back(pair);
  }
  return pairs_[index];
}

Fp2 Candidates::x_var(int index) {
  const Fp2& x = pair_var(index / 2).x;
  return index % 2 == 0 ? x : -(law_.a2 + x);
}

GroupLaw::Affine Candidates::point_var(int index) {
  Pair& pair = pair_var(index / 2);
  if (!pair.y) pair.y = y_var(pair.x);
  return {x_var(index), index % 2 == 0 ? *pair.y : *pair.y * pair.w};
}

Fp2 Candidates::y_var(const Fp2& x) const {
  const std::optional<Fp2> y = square_root_var(y_squared(x, law_.a2) * inverse_var(law_.b));
  if (!y) throw SearchFailed();
  return with_even_part(*y);
}

}  // namespace esidh::core
