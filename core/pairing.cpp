#include "core/pairing.hpp"

#include "core/formula_io.hpp"
#include "core/parameter_set.hpp"

namespace esidh::core {
namespace {

/// P + T, for T of order 2.
XPoint<Fp2> translated_var(const XPoint<Fp2>& p, const XPoint<Fp2>& t) {
  if (t.x.is_zero_var()) return {p.z, p.x};
  return {t.x * p.x - t.z * p.z, t.z * p.x - t.x * p.z};
}

/// An addition cannot have it as its difference.
bool is_special_var(const XPoint<Fp2>& p) { return p.x.is_zero_var() || p.z.is_zero_var(); }

}  // namespace

TatePairing::TatePairing(const UnitCircle& circle, const mpz_class& order)
    : circle_(circle),
      order_(order),
      even_(order % 2 == 0),
      steps_(bit_length(order) - (even_ ? 2 : 0)),
      cofactor_(factor_small((circle.field().prime() + 1) / order, ParameterSet::max_ell)),
      doubling_(multiplication_program(circle.field(), 2, Form::montgomery, true)),
      // The cubical addition has another factor 1/4, which lies in Fp and so leaves no trace.
      addition_(compile(circle.field(), [](Arguments in) {
        const XPoint<Symbol> inverted = in.c.affine_x();
        return flat(added(in.a.point(), in.b.point(), XPoint<Symbol>{inverted.z, inverted.x}));
      })) {}

bool TatePairing::bit_of_step(std::size_t step) const {
  return !even_ && mpz_tstbit(order_.get_mpz_t(), steps_ - 1 - step) != 0;
}

TatePairing::Walk TatePairing::walk_var(const Fp2& xp, const Multiplier::Model& model) const {
  const Field& field = xp.field();
  const std::size_t size = doubling_.result_limbs();
  std::vector<Limb> addends(steps_ * size);
  std::vector<Limb> work(std::max(doubling_.work_limbs(), addition_.work_limbs()));
  std::vector<Limb> ladder(2 * size);  // [n]P and [n + 1]P.
  const XPoint<Fp2> p = point_at(xp);
  store(store(ladder.data(), even_ ? p : XPoint<Fp2>{p.z, Fp2(field)}), p);
  const Fp2 inverted = even_ ? xp : inverse(xp);
  for (std::size_t step = 0; step < steps_; ++step) {
    Limb* const doubling = &ladder[bit_of_step(step) ? size : 0];
    Limb* const other = &ladder[bit_of_step(step) ? 0 : size];
    std::copy_n(doubling, size, &addends[step * size]);
    if (!even_) addition_.update(other, work.data(), doubling, inverted.data());
    doubling_.update(doubling, work.data(), model.start_curve.data());
  }
  return {std::move(addends), point_from(field, ladder.data())};
}

Fp2 TatePairing::value_var(const Walk& walk, const GroupLaw& law, const GroupLaw::Affine& p,
                           const GroupLaw::Affine& r) const {
  const Field& field = circle_.field();
  // An even order starts at R + P and meets only the difference R. An odd one starts at R, and meets R - P
  // too.
  const XPoint<Fp2> neighbour = law.difference_var(r, even_ ? GroupLaw::negated(p) : p);
  if (!even_ && is_special_var(neighbour)) return conjugate(value_var(walk, law, p, GroupLaw::negated(r)));
  std::vector<Fp2> inverses{r.x, even_ ? neighbour.z : neighbour.x};
  const bool neutral = neighbour.z.is_zero_var();
  if (neutral) inverses.pop_back();
  invert_all(inverses);
  const Fp2 ratio = (even_ ? neighbour.x : neighbour.z) * inverses.back();

  const std::size_t size = addition_.result_limbs();
  std::vector<Limb> sum(size);
  std::vector<Limb> work(addition_.work_limbs());
  store(sum.data(), neutral ? neighbour : point_at(even_ ? ratio : r.x));
  for (std::size_t step = 0; step < steps_; ++step)
    addition_.update(sum.data(), work.data(), &walk.addends[step * size],
                     (bit_of_step(step) ? ratio : inverses[0]).data());

  XPoint<Fp2> moved = point_from(field, sum.data());
  XPoint<Fp2> origin = walk.end;
  if (even_) {
    moved = translated_var(moved, walk.end);
    origin = translated_var(origin, walk.end);
  }
  return circle_.raised_var(UnitCircle::onto(moved.z * conjugate(origin.x)), cofactor_);
}

}  // namespace esidh::core
