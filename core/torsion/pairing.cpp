#include "core/torsion/pairing.hpp"

#include "core/curves/formula_io.hpp"
#include "core/curves/stored_points.hpp"

namespace esidh::core {
namespace {

/// P + T, where [2]T is neutral.
XPoint<Fp2> translated_var(const XPoint<Fp2>& p, const XPoint<Fp2>& t) {
  if (t.z.is_zero_var()) return p;
  if (t.x.is_zero_var()) return {p.z, p.x};
  return {t.x * p.x - t.z * p.z, t.z * p.x - t.x * p.z};
}

}  // namespace

CubicalPrograms::CubicalPrograms(const Field& field)
    : doubling(multiplication_program(field, 2, Form::montgomery, true).packed(field.form().full_pack())),
      // The cubical addition has another factor 1/4, which lies in Fp and so leaves no trace.
      addition(compile(field, [](Arguments in) {
                 const XPoint<Symbol> inverted = in.c.affine_x();
                 return flat(added(in.a.point(), in.b.point(), XPoint<Symbol>{inverted.z, inverted.x}));
               }).packed(field.form().full_pack())) {
  if (!doubling.in_lanes()) return;
  rungs.push_back(Program::pack_of(std::array<const Program*, 2>{&doubling, &addition}));
  rungs.push_back(
      Program::pack_of(std::array<const Program*, 4>{&doubling, &doubling, &addition, &addition}));
}

PairingFraction fraction_at_var(const XPoint<Fp2>& end, const XPoint<Fp2>& moved, bool even) {
  if (!even) return {moved.z, end.x};
  return {translated_var(moved, end).z, translated_var(end, end).x};
}

TatePairing::TatePairing(const UnitCircle& circle, const mpz_class& order, CubicalPrograms programs)
    : circle_(circle),
      even_(order % 2 == 0),
      only_doubles_(mpz_popcount(order.get_mpz_t()) == 1),
      top_(even_ ? order / 2 : order),
      rungs_(bit_length(top_) - (only_doubles_ ? 1 : 0)),
      cofactor_(cofactor_of(circle.field().prime(), order)),
      programs_(std::move(programs)) {}

bool TatePairing::bit_of_rung(std::size_t rung) const {
  return !only_doubles_ && mpz_tstbit(top_.get_mpz_t(), rungs_ - 1 - rung) != 0;
}

std::vector<TatePairing::Walk> TatePairing::walks_var(std::span<const Fp2> xs,
                                                      const StartCurve& start) const {
  const Field& field = xs.front().field();
  const std::size_t size = programs_.doubling.result_limbs();
  // Each walk has [n]P and [n + 1]P, then 1/x(P) if it adds, the next sum, and scratch space.
  const std::size_t each = 4 * size + programs_.scratch_limbs();
  std::vector<Limb> memory(xs.size() * each);
  std::vector<Walk> walks(xs.size());
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const XPoint<Fp2> p = point_at(xs[i]);
    store(store(store(&memory[i * each], only_doubles_ ? p : XPoint<Fp2>{p.z, Fp2(field)}), p),
          only_doubles_ ? p.x : inverse_var(p.x));
    walks[i].addends.resize(rungs_ * size);
  }
  std::vector<Program::Call> calls(2 * xs.size());
  const std::span doublings = std::span(calls).first(xs.size());
  const std::span additions = std::span(calls).last(xs.size());
  const bool is_one_pack = !only_doubles_ && xs.size() <= programs_.rungs.size();
  for (std::size_t rung = 0; rung < rungs_; ++rung) {
    const std::size_t doubled = bit_of_rung(rung) ? size : 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      Limb* const own = &memory[i * each];
      Limb* const addend = &walks[i].addends[rung * size];
      std::copy_n(own + doubled, size, addend);
      doublings[i] = {own + doubled, {addend, start.stored.data()}, own + 4 * size};
      additions[i] = {own + 3 * size, {own + size - doubled, addend, own + 2 * size}, own + 4 * size};
    }
    is_one_pack ? programs_.rungs[xs.size() - 1]->run(calls.data())
                : programs_.doubling.run_together(doublings);
    if (only_doubles_) continue;
    if (!is_one_pack) programs_.addition.run_together(additions);
    for (std::size_t at = 0; at < memory.size(); at += each)
      std::copy_n(&memory[at + 3 * size], size, &memory[at + size - doubled]);
  }
  for (std::size_t i = 0; i < xs.size(); ++i) walks[i].end = point_from(field, &memory[i * each]);
  return walks;
}

std::vector<TatePairing::Pass> TatePairing::start_var(const GroupLaw& law,
                                                      const std::vector<Ladder>& ladders) const {
  const std::size_t size = programs_.addition.result_limbs();
  std::vector<Pass> passes;
  std::vector<XPoint<Fp2>> neighbours;
  std::vector<Fp2> inverses;
  for (const auto& [walk, p, r] : ladders) {
    // A power of 2 starts at R + P and meets only the difference R. Another order starts at R, and meets
    // R - P too.
    XPoint<Fp2> neighbour = law.difference_var(r, only_doubles_ ? GroupLaw::negated(p) : p);
    const bool negated = !only_doubles_ && is_special_var(neighbour);
    if (negated) neighbour = law.difference_var(GroupLaw::negated(r), p);
    const Fp2& divisor = only_doubles_ ? neighbour.z : neighbour.x;
    inverses.insert(inverses.end(), {r.x, neighbour.z.is_zero_var() ? r.x : divisor});
    neighbours.push_back(neighbour);
    passes.push_back(
        {std::vector<Limb>(size + programs_.addition.work_limbs()), std::vector<Limb>(size), negated});
  }
  invert_all(inverses);
  for (std::size_t i = 0; i < passes.size(); ++i) {
    const XPoint<Fp2>& neighbour = neighbours[i];
    const Fp2 ratio = (only_doubles_ ? neighbour.x : neighbour.z) * inverses[2 * i + 1];
    store(passes[i].memory.data(),
          neighbour.z.is_zero_var() ? neighbour : point_at(only_doubles_ ? ratio : ladders[i].r.x));
    store(store(passes[i].differences.data(), inverses[2 * i]), ratio);
  }
  return passes;
}

std::vector<PairingFraction> TatePairing::fractions_var(const GroupLaw& law,
                                                        const std::vector<Ladder>& ladders) const {
  const std::size_t size = programs_.addition.result_limbs();
  std::vector<Pass> passes = start_var(law, ladders);
  std::vector<Program::Call> calls(passes.size());
  for (std::size_t rung = 0; rung < rungs_; ++rung) {
    for (std::size_t i = 0; i < passes.size(); ++i) {
      Limb* const sums = passes[i].memory.data();
      calls[i] = {sums + (rung + 1) % 2 * size,
                  {sums + rung % 2 * size, &ladders[i].walk.addends[rung * size],
                   &passes[i].differences[bit_of_rung(rung) ? size / 2 : 0]},
                  sums + 2 * size};
    }
    programs_.addition.run_together(calls);
  }

  std::vector<PairingFraction> values;
  for (std::size_t i = 0; i < passes.size(); ++i) {
    const Pass& pass = passes[i];
    PairingFraction value = fraction_at_var(
        ladders[i].walk.end, point_from(circle_.field(), &pass.memory[rungs_ % 2 * size]), even_);
    if (pass.negated) std::swap(value.numerator, value.denominator);
    values.push_back(value);
  }
  return values;
}

std::vector<Fp2> TatePairing::ladders_var(const GroupLaw& law, const std::vector<Ladder>& ladders) const {
  std::vector<Fp2> values;
  for (const auto& [numerator, denominator] : fractions_var(law, ladders))
    values.push_back(numerator * conjugate(denominator));
  return values;
}

}  // namespace esidh::core
