#include "core/torsion/pairing.hpp"

#include "core/curves/formula_io.hpp"
#include "core/curves/stored_points.hpp"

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
      rungs_(bit_length(order) - (even_ ? 2 : 0)),
      cofactor_(cofactor_of(circle.field().prime(), order)),
      doubling_(multiplication_program(circle.field(), 2, Form::montgomery, true)),
      // The cubical addition has another factor 1/4, which lies in Fp and so leaves no trace.
      addition_(compile(circle.field(), [](Arguments in) {
        const XPoint<Symbol> inverted = in.c.affine_x();
        return flat(added(in.a.point(), in.b.point(), XPoint<Symbol>{inverted.z, inverted.x}));
      })) {}

bool TatePairing::bit_of_rung(std::size_t rung) const {
  return !even_ && mpz_tstbit(order_.get_mpz_t(), rungs_ - 1 - rung) != 0;
}

TatePairing::Walk TatePairing::walk_var(const Fp2& xp, const StartCurve& start) const {
  const Field& field = xp.field();
  const std::size_t size = doubling_.result_limbs();
  std::vector<Limb> addends(rungs_ * size);
  std::vector<Limb> work(std::max(doubling_.work_limbs(), addition_.work_limbs()));
  std::vector<Limb> ladder(2 * size);  // [n]P and [n + 1]P.
  const XPoint<Fp2> p = point_at(xp);
  store(store(ladder.data(), even_ ? p : XPoint<Fp2>{p.z, Fp2(field)}), p);
  std::vector<Limb> inverted(field.working_limbs());
  if (!even_) store(inverted.data(), inverse(xp));
  for (std::size_t rung = 0; rung < rungs_; ++rung) {
    Limb* const doubling = &ladder[bit_of_rung(rung) ? size : 0];
    Limb* const other = &ladder[bit_of_rung(rung) ? 0 : size];
    std::copy_n(doubling, size, &addends[rung * size]);
    if (!even_) addition_.update(other, work.data(), doubling, inverted.data());
    doubling_.update(doubling, work.data(), start.stored.data());
  }
  return {std::move(addends), point_from(field, ladder.data())};
}

TatePairing::Pass TatePairing::start_var(const GroupLaw& law, const GroupLaw::Affine& p,
                                         const GroupLaw::Affine& r) const {
  // An even order starts at R + P and meets only the difference R. An odd one starts at R, and meets R - P
  // too.
  XPoint<Fp2> neighbour = law.difference_var(r, even_ ? GroupLaw::negated(p) : p);
  const bool negated = !even_ && is_special_var(neighbour);
  if (negated) neighbour = law.difference_var(GroupLaw::negated(r), p);
  std::vector<Fp2> inverses{r.x, even_ ? neighbour.z : neighbour.x};
  const bool neutral = neighbour.z.is_zero_var();
  if (neutral) inverses.pop_back();
  invert_all(inverses);
  const Fp2 ratio = (even_ ? neighbour.x : neighbour.z) * inverses.back();

  const std::size_t size = addition_.result_limbs();
  Pass pass{std::vector<Limb>(size + addition_.work_limbs()), std::vector<Limb>(size), negated};
  store(pass.memory.data(), neutral ? neighbour : point_at(even_ ? ratio : r.x));
  store(store(pass.differences.data(), inverses[0]), ratio);
  return pass;
}

std::vector<Fp2> TatePairing::ladders_var(const Walk& walk, const GroupLaw& law, const GroupLaw::Affine& p,
                                          std::span<const GroupLaw::Affine> others) const {
  const std::size_t size = addition_.result_limbs();
  std::vector<Pass> passes;
  for (const GroupLaw::Affine& r : others) passes.push_back(start_var(law, p, r));
  std::vector<Program::Call> calls(passes.size());
  for (std::size_t rung = 0; rung < rungs_; ++rung) {
    for (std::size_t i = 0; i < passes.size(); ++i) {
      Limb* const sums = passes[i].memory.data();
      calls[i] = {sums + (rung + 1) % 2 * size,
                  {sums + rung % 2 * size, &walk.addends[rung * size],
                   &passes[i].differences[bit_of_rung(rung) ? size / 2 : 0]},
                  sums + 2 * size};
    }
    addition_.run_together(calls);
  }

  std::vector<Fp2> values;
  const XPoint<Fp2> origin = even_ ? translated_var(walk.end, walk.end) : walk.end;
  for (const Pass& pass : passes) {
    XPoint<Fp2> moved = point_from(circle_.field(), &pass.memory[rungs_ % 2 * size]);
    if (even_) moved = translated_var(moved, walk.end);
    const Fp2 value = moved.z * conjugate(origin.x);
    values.push_back(pass.negated ? conjugate(value) : value);
  }
  return values;
}

}  // namespace esidh::core
