#include "core/torsion/parameter_set.hpp"

#include <fmt/format.h>

#include <utility>

namespace esidh::core {
namespace {

constexpr std::array<const char*, 2> party_names{"Alice", "Bob"};

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw InvalidParameters(otherwise);
}

}  // namespace

ParameterSet::ParameterSet(Description description) : description_(std::move(description)) {
  check_prime();
  for (const int party : {alice, bob})
    degrees_.at(party) = checked_degree(prime(), party, description_.parties.at(party).degree);
  check_curve_and_bases();
}

Curve<Fp2> ParameterSet::curve(const Field& field) const {
  return curve_with(fp2_var(field, description_.curve_a), one(field));
}

Basis ParameterSet::basis(const Field& field, int party) const {
  const Description::Party& given = description_.parties.at(party);
  return {fp2_var(field, given.xp), fp2_var(field, given.xq), fp2_var(field, given.xpq)};
}

void ParameterSet::check_prime() const {
  require(bit_length(prime()) <= max_prime_bits,
          fmt::format("the prime has more than {} bits", max_prime_bits));
  require(prime() > 1, "the prime is less than 2");
  // GMP runs the Baillie-PSW test, and one round of Miller-Rabin for each repetition above 24.
  require(mpz_probab_prime_p(prime().get_mpz_t(), 25) != 0, "the prime is composite");
  require(prime() % 4 == 3, "the prime is not 3 mod 4");
}

std::vector<PrimePower> ParameterSet::checked_degree(const mpz_class& p, int party, const mpz_class& degree) {
  require(degree > 1, fmt::format("{}'s degree is less than 2", party_names.at(party)));
  require((p + 1) % degree == 0, fmt::format("{}'s degree does not divide p+1", party_names.at(party)));
  const auto [powers, cofactor] = factor_small(degree);
  if (party == alice) {
    require(cofactor == 1 && powers.size() == 1 && powers[0].ell == 2 && degree >= 4,
            "Alice's degree is not a power of 2 from 4 up");
  } else {
    require(cofactor == 1, fmt::format("Bob's degree has a prime factor above {}", max_ell));
    require(powers[0].ell != 2, "Bob's degree is even");
    require(powers.size() <= 2, "Bob's degree has more than two prime factors");
  }
  return powers;
}

void ParameterSet::check_curve_and_bases() const {
  const auto require_reduced = [&](const Gaussian& value, const std::string& name) {
    require(value.real >= 0 && value.real < prime() && value.imaginary >= 0 && value.imaginary < prime(),
            name + " has a coordinate that is not in the range from 0 to p-1");
  };
  const Field field(prime(), fp_asm::scalar_backend());
  require_reduced(description_.curve_a, "curve_a");
  const Curve<Fp2> start = curve(field);
  require(!is_singular_var(start), "the curve is singular");
  require(is_supersingular_var(start), "the curve is not supersingular with (p+1)^2 points");
  if (description_.design == Design::cln16) check_cln16(field);
  if (description_.ecdh) check_ecdh(field, *description_.ecdh);

  for (const int party : {alice, bob}) {
    const std::string owner = fmt::format("{}'s basis", party_names.at(party));
    const Description::Party& given = description_.parties.at(party);
    for (const Gaussian* x : {&given.xp, &given.xq, &given.xpq}) require_reduced(*x, owner);
    const Basis points = basis(field, party);
    const Curve<Fp2> through = curve_of(points);
    require(!through.c4.is_zero_var() && coefficient(through).equals_var(coefficient(start)),
            owner + " does not fit the curve: xpq is not x(P-Q)");
    if (const auto defect = basis_defect_var(points, degree(party), start, description_.design)) {
      throw InvalidParameters("in " + owner + ", " + *defect);
    }
  }
}

void ParameterSet::check_cln16(const Field& field) const {
  require(description_.curve_a == Gaussian{0, 0}, "the design cln16 needs curve_a = 0");
  require(degree(alice)[0].exponent >= 4 && degree(bob).size() == 1,
          "the design cln16 needs a degree from 16 up for Alice, and one prime in Bob's");
  const Fp2 i = fp2_var(field, {0, 1});
  for (const int party : {alice, bob}) {
    const auto [xp, xq, xpq] = basis(field, party);
    require(imaginary(xp).is_zero_var() && xq.equals_var(-xp) &&
                twice(xp * xpq).equals_var(i * (square(xp) + one(field))),
            fmt::format("in {}'s basis, x(P) is not in Fp or Q is not (-x, iy)", party_names.at(party)));
  }
}

void ParameterSet::check_ecdh(const Field& field, const Description::Ecdh& ecdh) const {
  require(ecdh.a >= 0 && ecdh.a < prime() && ecdh.x > 0 && ecdh.x < prime(),
          "ecdh has a number that is out of range");
  const Curve<Fp2> curve = curve_with(fp2_var(field, {ecdh.a, 0}), one(field));
  require(!is_singular_var(curve), "the curve of ecdh is singular");
  require(ecdh.order > 2 && mpz_probab_prime_p(ecdh.order.get_mpz_t(), 25) != 0,
          "the order of ecdh is not an odd prime");
  require(multiplied_var(point_at(fp2_var(field, {ecdh.x, 0})), ecdh.order, curve).z.is_zero_var(),
          "the point of ecdh does not have that order");
}

std::string prime_expression(const mpz_class& p) { return cofactor_of(p).to_string() + "-1"; }

}  // namespace esidh::core
