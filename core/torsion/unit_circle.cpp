#include "core/torsion/unit_circle.hpp"

#include "core/curves/formula_io.hpp"

namespace esidh::core {
namespace {

/// (a + bi)^3 = a (4a^2 - 3) + b (4a^2 - 1) i. Squaring has a formula of 2S too, but that is no faster than
/// the 2M of any square, since a square in Fp costs as much as a product here.
Symbols cube(Arguments in) {
  const Symbol a = in.a.element();
  const Symbol b = in.a.element();
  const Symbol unit = in.b.element();
  const Symbol factor = square(twice(a)) - unit;
  return {a * (factor - twice(unit)), b * factor};
}

/// A smaller exponent would not repay the code of a run.
constexpr int least_for_runs = 60;

/// The windows of a logarithm are multiples of this many factors.
int run_of(int ell) { return ell == 2 ? 8 : 5; }

}  // namespace

UnitCircle::UnitCircle(const Field& field, const std::vector<PrimePower>& primes)
    : field_(field),
      // A stage with one square takes as long as a full one.
      over_(field.form().prices().sqr * field.form().full_pack() < field.scalar_prices().sqr ? Over::working
                                                                                             : Over::fp2),
      product_(compile(
                   field, [](Arguments in) { return Symbols{in.a.element() * in.b.element()}; },
                   Bounds::at_rest, over_)
                   .packed(form().full_pack())),
      work_limbs_(product_.work_limbs()) {
  for (const PrimePower& prime : primes) {
    const auto power = [&](Arguments in) { return Symbols{power_var(in.a.element(), prime.ell)}; };
    powers_[prime.ell] = prime.ell == 3 && !form().in_lanes()
                             ? compile(field, cube, Bounds::at_rest, Over::fp)
                             : compile(field, power, Bounds::at_rest, over_).packed(form().full_pack());
    work_limbs_ = std::max(work_limbs_, powers_[prime.ell].work_limbs());
    if (prime.ell > 3 || prime.exponent < least_for_runs || !form().in_lanes()) continue;
    const auto run = [&](Arguments in) {
      Symbol z = in.a.element();
      for (int i = 0; i < run_of(prime.ell); ++i) z = power_var(z, prime.ell);
      return Symbols{z};
    };
    runs_[prime.ell] = compile(field, run, Bounds::at_rest, over_).packed(form().full_pack());
    work_limbs_ = std::max(work_limbs_, runs_[prime.ell].work_limbs());
  }
}

void UnitCircle::onto_var(std::span<Fp2> zs) {
  std::vector inverses(zs.begin(), zs.end());
  invert_all(inverses);
  for (std::size_t i = 0; i < zs.size(); ++i) zs[i] = conjugate(zs[i]) * inverses[i];
}

void UnitCircle::update(const Program& program, std::span<Limb> zs, const Limb* second, std::size_t stride,
                        Limb* work) const {
  const std::size_t size = form().limbs();
  std::array<Program::Call, fp_asm::max_width> calls;
  for (std::size_t at = 0; at < zs.size();) {
    int count = 0;
    for (; count < program.most_together() && at < zs.size(); at += size, second += stride)
      calls[count++] = {work + at, {&zs[at], second}, work + zs.size()};
    program.run_together(std::span(calls).first(count));
  }
  std::copy_n(work, zs.size(), zs.begin());
}

void UnitCircle::raise(std::span<Limb> zs, PrimePower n, Limb* work) const {
  const Program& program = powers_.at(n.ell);
  int left = n.exponent;
  for (; runs_.contains(n.ell) && left >= run_of(n.ell); left -= run_of(n.ell))
    update(runs_.at(n.ell), zs, field_.one(), 0, work);
  for (; left > 0; --left) update(program, zs, field_.one(), 0, work);
}

void UnitCircle::multiply(std::span<Limb> zs, const Limb* factors, Limb* work) const {
  update(product_, zs, factors, form().limbs(), work);
}

/// An inverse costs nothing here, so the exponent is written with the digits 0, 1 and -1. Each is the
/// difference between a bit of 3n and that of n.
void UnitCircle::raise_by_signed_digits_var(std::span<const Fp2> zs, const mpz_class& n,
                                            std::span<Limb> stored, Limb* work) const {
  const std::vector<Limb> bases(stored.begin(), stored.end());
  std::vector<Limb> inverses(stored.size());
  for (std::size_t i = 0; i < zs.size(); ++i)
    form().store(&inverses[form().limbs(i)], conjugate(zs[i]).data());
  const mpz_class triple = 3 * n;
  for (int bit = bit_length(triple) - 2; bit > 0; --bit) {
    powers_.contains(2) ? update(powers_.at(2), stored, field_.one(), 0, work)
                        : multiply(stored, stored.data(), work);
    const int digit = mpz_tstbit(triple.get_mpz_t(), bit) - mpz_tstbit(n.get_mpz_t(), bit);
    if (digit != 0) multiply(stored, digit > 0 ? bases.data() : inverses.data(), work);
  }
}

void UnitCircle::raise_var(std::span<Fp2> zs, const Factored& n) const {
  std::vector<Limb> stored(form().limbs(zs.size()));
  std::vector<Limb> work(zs.size() * work_limbs_);
  for (std::size_t i = 0; i < zs.size(); ++i) form().store(&stored[form().limbs(i)], zs[i].data());
  if (n.cofactor != 1) raise_by_signed_digits_var(zs, n.cofactor, stored, work.data());
  for (const PrimePower& each : n.powers) raise(stored, each, work.data());
  for (std::size_t i = 0; i < zs.size(); ++i) form().load(zs[i].data(), &stored[form().limbs(i)]);
}

}  // namespace esidh::core
