#include "core/torsion/comb.hpp"

namespace esidh::core {

using Affine = GroupLaw::Affine;

Comb::Comb(const Curve<Fp2>& curve, const Basis& basis, const Fp2& xz, Windows windows)
    : windows_(windows),
      form_(xz.field().form()),
      row_entries_(PrimePower{windows.ell, windows.width}.value().get_ui()),
      entry_limbs_(xz.field().fp2_limbs(2)) {
  const Field& field = xz.field();
  const Fp2 a = coefficient(curve);
  a_over_3_ = a * inverse(fp2_var(field, {3, 0}));
  stored_a_over_3_.resize(field.working_limbs());
  store(stored_a_over_3_.data(), a_over_3_);
  law_ = {one(field), Fp2(field), one(field) - a * a_over_3_};

  const auto [p, q] = lifted_var(basis, a);
  z_ = Affine{xz + a_over_3_, square_root_var(y_squared(xz, a)).value()};
  shifted_p_ = {Affine{p.x + a_over_3_, p.y}};

  std::vector<Affine> strides{{q.x + a_over_3_, q.y}};
  while (static_cast<int>(strides.size()) < windows.rows()) {
    strides.push_back(law_.multiple_var(strides.back(), row_entries_).value());
  }
  fill_table(strides);
}

void Comb::fill_table(const std::vector<Affine>& strides) {
  // All rows advance together, so that they share each inversion.
  const std::size_t rows = strides.size();
  table_.resize(rows * row_entries_ * entry_limbs_);
  std::vector<Affine> column(rows, z_.value());
  std::vector<Fp2> runs(rows);

  for (std::size_t digit = 0;; ++digit) {
    for (std::size_t row = 0; row < rows; ++row) {
      Limb* const x = &table_[(row * row_entries_ + digit) * entry_limbs_];
      form_.to_table(x, column[row].x.data());
      form_.to_table(x + entry_limbs_ / 2, column[row].y.data());
      runs[row] = strides[row].x - column[row].x;
    }
    if (digit + 1 == row_entries_) break;
    invert_all(runs);
    for (std::size_t row = 0; row < rows; ++row) {
      column[row] = law_.along((strides[row].y - column[row].y) * runs[row], column[row], strides[row]);
    }
  }
}

Limb* Comb::start_var(Limb* out, int shift) {
  while (static_cast<int>(shifted_p_.size()) <= shift) {
    shifted_p_.push_back(law_.multiple_var(shifted_p_.back(), windows_.ell));
  }
  const int additions = windows_.rows() - shift / windows_.width;
  const Affine start = law_.sum_var(shifted_p_[shift], law_.multiple_var(z_, -additions)).value();
  const Fp2 unit = one(start.x.field());
  return store(store(store(store(out, start.x), start.y), unit), unit);
}

void Comb::entry(Limb* out, int row, int shift, const SecretScalar& secret) const {
  const int first = row * windows_.width;
  const int last = std::min(first + windows_.width, windows_.digits);
  const Limb digit = secret.digits(windows_.ell, first - shift, last - shift);
  std::array<Limb, std::size_t{4} * max_limbs> found;
  // Without lanes, an entry is in the working form already.
  look_up(form_.in_lanes() ? found.data() : out, &table_[row * row_entries_ * entry_limbs_], row_entries_,
          entry_limbs_, digit);
  if (!form_.in_lanes()) return;

  form_.from_table(out, found.data());
  form_.from_table(out + form_.limbs(), &found[entry_limbs_ / 2]);
}

}  // namespace esidh::core
