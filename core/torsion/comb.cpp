#include "core/torsion/comb.hpp"

#include "core/curves/points.hpp"
#include "core/fp_asm/look_up.hpp"

namespace esidh::core {

using Affine = GroupLaw::Affine;

Comb::Comb(const Curve<Fp2>& curve, const Basis& basis, std::vector<PrimePower> order, Windows windows)
    : windows_(windows),
      field_(basis.xp.field()),
      row_entries_(windows.row_entries()),
      last_middle_(PrimePower{windows.ell, (windows.digits - 1) % windows.width + 1}.value().get_ui() / 2),
      entry_limbs_(field_.fp2_limbs(2)),
      stored_a_over_3_(field_.working_limbs()),
      offsets_(windows.rows()) {
  const Fp2 a = coefficient(curve);
  const Fp2 a_over_3 = a * inverse(fp2_var(field_, {3, 0}));
  store(stored_a_over_3_.data(), a_over_3);
  law_ = {one(field_), Fp2(field_), one(field_) - a * a_over_3};

  const auto [p, q] = lifted_var(basis, a);
  shifted_p_ = {Affine{p.x + a_over_3, p.y}};
  Affine t{a_over_3, Fp2(field_)};
  if (const auto twos = std::ranges::find(order, 2, &PrimePower::ell); twos != order.end()) {
    --twos->exponent;
    const XPoint<Fp2> half_way = multiplied_var(point_at(basis.xp), order, curve);
    t.x = t.x + half_way.x * inverse_var(half_way.z);
  }

  const mpz_class radix = PrimePower{windows.ell, windows.width}.value();
  std::vector<Affine> strides{{q.x + a_over_3, q.y}};
  while (strides.size() < offsets_.size())
    strides.push_back(law_.multiple_var(strides.back(), radix).value());
  fill_table(t, strides);
  for (std::size_t row = offsets_.size() - 1; row > 0; --row)
    offsets_[row - 1] = law_.sum_var(offsets_[row - 1], offsets_[row]);
}

void Comb::fill_table(const Affine& t, const std::vector<Affine>& strides) {
  // All rows advance together, so that they share each inversion.
  const std::size_t rows = strides.size();
  table_.resize(rows * row_entries_ * entry_limbs_);
  std::vector<Affine> column(rows, t);
  std::vector<Fp2> runs(rows);

  for (std::size_t index = 0;; ++index) {
    for (std::size_t row = 0; row < rows; ++row) {
      Limb* const x = &table_[(row * row_entries_ + index) * entry_limbs_];
      field_.form().to_table(x, column[row].x.data());
      field_.form().to_table(x + entry_limbs_ / 2, column[row].y.data());
      if (index == middle_of(row)) offsets_[row] = column[row];
      runs[row] = strides[row].x - column[row].x;
    }
    if (index + 1 == row_entries_) break;
    invert_all(runs);
    for (std::size_t row = 0; row < rows; ++row) {
      column[row] = law_.along((strides[row].y - column[row].y) * runs[row], column[row], strides[row]);
    }
  }
}

Limb* Comb::start_var(Limb* out, int shift, int weight) {
  return store_start_var(out, shift, weight, offsets_[shift / windows_.width]);
}

Limb* Comb::branch_var(Limb* out, int shift, int weight) { return store_start_var(out, shift, weight, {}); }

Limb* Comb::store_start_var(Limb* out, int shift, int weight, const Point& offset) {
  while (static_cast<int>(shifted_p_.size()) <= shift) {
    shifted_p_.push_back(law_.multiple_var(shifted_p_.back(), windows_.ell));
  }
  const Affine start = law_.sum_var(law_.multiple_var(shifted_p_[shift], weight), offset).value();
  const Fp2 unit = one(field_);
  return store(store(store(store(out, start.x), start.y), unit), unit);
}

void Comb::entry(Limb* out, int row, int shift, const SecretScalar& secret) const {
  const int first = row * windows_.width;
  const int last = std::min(first + windows_.width, windows_.digits);
  const Limb beyond = secret.digits(windows_.ell, first - shift, last - shift) - middle_of(row);
  const Limb negates = mask_of(beyond >> 63);
  std::array<Limb, std::size_t{4} * max_limbs> found;
  fp_asm::look_up(found.data(), &table_[row * row_entries_ * entry_limbs_], middle_of(row) + 1, entry_limbs_,
                  (beyond ^ negates) - negates);
  // A table's form is linear, so it is negated as a plain element is.
  const std::size_t limbs = entry_limbs_ / 2;
  Limb* const y = &found[limbs];
  Fp2 negative = -Fp2(field_, y);
  swap_by_masks(y, negative.data(), y, negative.data(), limbs, {&negates, 1});
  field_.form().from_table(out, found.data());
  field_.form().from_table(out + field_.working_limbs(), y);
}

}  // namespace esidh::core
