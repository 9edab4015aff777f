#include "core/torsion/basis_proof.hpp"

#include "core/curves/stored_points.hpp"

namespace esidh::core {
namespace {

constexpr int ladder_count = 2;
constexpr int ladder_points = 3;
constexpr int moved_point = 2;
/// A ladder's points lie in turns 0 and 1 alternately, and a third set of places is scratch space.
constexpr int scratch_turn = 2;

mpz_class radical_of(std::span<const PrimePower> order) {
  mpz_class radical = 1;
  for (const PrimePower& power : order) radical *= power.ell;
  return radical;
}

mpz_class value_of(std::span<const PrimePower> order) {
  return Factored{{order.begin(), order.end()}}.value();
}

/// Whether the order of z, which divides the product of these primes, is that product.
bool has_all_primes_var(const Fp2& z, std::span<const mpz_class> primes) {
  if (primes.size() == 1) return !z.equals_var(one(z.field()));
  const std::array halves{primes.first(primes.size() / 2), primes.subspan(primes.size() / 2)};
  return std::ranges::all_of(std::array{0, 1}, [&](int half) {
    Fp2 power = z;
    for (const mpz_class& other : halves.at(1 - half)) power = power_var(power, other);
    return has_all_primes_var(power, halves.at(half));
  });
}

}  // namespace

BasisProof::BasisProof(const Field& field, std::span<const PrimePower> order)
    : even_(order.front().ell == 2),
      top_(value_of(order) / (even_ ? 2 : 1)),
      surplus_(value_of(order) / radical_of(order)),
      programs_(field),
      place_limbs_(std::max(programs_.doubling.result_limbs(), programs_.scratch_limbs())),
      places_(place_limbs_ * ladder_count * (scratch_turn + 1) * ladder_points),
      inverses_(field.working_limbs(ladder_points)) {
  for (const PrimePower& power : order) primes_.emplace_back(power.ell);
}

/// A BasisCheck's work on limbs grows with the product of the primes, and the pairing's with N.
bool BasisProof::pays(std::span<const PrimePower> order) {
  return bit_length(radical_of(order)) > std::max(16, bit_length(value_of(order)) / 8);
}

Limb* BasisProof::place(int ladder, int turn, int point) {
  return &places_[((turn * ladder_count + ladder) * ladder_points + point) * place_limbs_];
}

int BasisProof::climb_var(const Basis& basis, const StartCurve& start) {
  const Field& field = basis.xp.field();
  const Fp2 unit = one(field);
  Limb* next = inverses_.data();
  for (const Fp2& each : affine<Fp2>({unit, basis.xp}, {unit, basis.xq}, {unit, basis.xpq}))
    next = store(next, each);
  const auto inverse_of = [&](int point) { return &inverses_[field.working_limbs(point)]; };
  for (const int ladder : {0, 1}) {
    store(place(ladder, 0, 0), XPoint<Fp2>{unit, Fp2(field)});
    store(place(ladder, 0, 1), point_at(ladder == 0 ? basis.xp : basis.xq));
    store(place(ladder, 0, moved_point), point_at(ladder == 0 ? basis.xq : basis.xp));
  }
  int turn = 0;
  for (int rung = bit_length(top_) - 1; rung >= 0; --rung, turn = 1 - turn) {
    const int bit = mpz_tstbit(top_.get_mpz_t(), rung);
    std::array<Program::Call, ladder_count> doublings{};
    std::array<Program::Call, std::size_t{2} * ladder_count> additions{};
    for (const int ladder : {0, 1}) {
      const auto making = [&](int point, const Program::Arguments& from) {
        return Program::Call{place(ladder, 1 - turn, point), from, place(ladder, scratch_turn, point)};
      };
      const Limb* const addend = place(ladder, turn, bit);
      doublings.at(ladder) = making(bit, {addend, start.stored.data()});
      additions.at(ladder) = making(1 - bit, {place(ladder, turn, 1 - bit), addend, inverse_of(ladder)});
      additions.at(ladder_count + ladder) = making(
          moved_point, {place(ladder, turn, moved_point), addend, inverse_of(bit == 1 ? 2 : 1 - ladder)});
    }
    programs_.doubling.run_together(doublings);
    programs_.addition.run_together(additions);
  }
  return turn;
}

bool BasisProof::holds_var(const Basis& basis, const StartCurve& start) {
  const Field& field = basis.xp.field();
  const int turn = climb_var(basis, start);
  std::array<PairingFraction, ladder_count> values;
  for (const int ladder : {0, 1}) {
    const XPoint<Fp2> end = point_from(field, place(ladder, turn, 0));
    if (!is_neutral_var(even_ ? doubled(end, start.curve) : end)) return false;
    if (even_ && ladder == 1 && !end.x.is_zero_var()) return false;  // Q must lie above (0, 0).
    values.at(ladder) = fraction_at_var(end, point_from(field, place(ladder, turn, moved_point)), even_);
  }
  // For an odd N this is the pairing's square, which has the same order.
  return has_all_primes_var(power_var(quotient(values[0], values[1]), surplus_), primes_);
}

}  // namespace esidh::core
