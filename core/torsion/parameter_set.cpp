#include "core/torsion/parameter_set.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/curves/group_law.hpp"

namespace esidh::core {
namespace {

constexpr std::array<const char*, 2> party_names{"Alice", "Bob"};

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw InvalidParameters(otherwise);
}

void require_support(bool holds, const std::string& otherwise) {
  if (!holds) throw UnsupportedParameters(otherwise);
}

Fp2 reduced_element(const Field& field, const Gaussian& value, const std::string& name) {
  const mpz_class& p = field.prime();
  require(value.real >= 0 && value.real < p && value.imaginary >= 0 && value.imaginary < p,
          name + " has a coordinate that is not in the range from 0 to p-1");
  return fp2_var(field, value);
}

std::string basis_name(int party) { return fmt::format("{}'s basis", party_names.at(party)); }

}  // namespace

ParameterSet::ParameterSet(Description description) : description_(std::move(description)) {
  check_prime();
  degrees_ = checked_degrees(prime(), {description_.parties[alice].degree, description_.parties[bob].degree});
  check_curve_and_bases();
}

Curve<Fp2> ParameterSet::curve(const Field& field) const {
  return curve_with(fp2_var(field, moved_ ? moved_->front() : description_.curve_a), one(field));
}

Basis ParameterSet::basis(const Field& field, int party) const {
  if (!moved_) return given_basis(field, party);
  const auto x = [&](int index) { return fp2_var(field, moved_->at(1 + 3 * party + index)); };
  return {x(0), x(1), x(2)};
}

Basis ParameterSet::given_basis(const Field& field, int party) const {
  const Description::Party& given = description_.parties.at(party);
  return {fp2_var(field, given.xp), fp2_var(field, given.xq), fp2_var(field, given.xpq.value())};
}

void ParameterSet::check_prime() const {
  require_support(bit_length(prime()) <= max_prime_bits,
                  fmt::format("the prime has more than {} bits", max_prime_bits));
  require(prime() > 1, "the prime is less than 2");
  // GMP runs the Baillie-PSW test, and one round of Miller-Rabin for each repetition above 24.
  require(mpz_probab_prime_p(prime().get_mpz_t(), 25) != 0, "the prime is composite");
  require_support(prime() % 4 == 3, "the prime is not 3 mod 4");
}

ParameterSet::Degrees ParameterSet::checked_degrees(const mpz_class& p,
                                                    const std::array<mpz_class, 2>& degrees) {
  Degrees factored;
  for (const int party : {alice, bob}) {
    const mpz_class& degree = degrees.at(party);
    const char* const name = party_names.at(party);
    require(degree > 1, fmt::format("{}'s degree is less than 2", name));
    require((p + 1) % degree == 0 || (p - 1) % degree == 0,
            fmt::format("{}'s degree does not divide p+1 or p-1", name));
    // A basis of the points of order 2 has (0, 0) in it, and so does not tell its curve.
    require_support(degree > 2, fmt::format("{}'s degree is 2, which is too small for a public key", name));
    const auto [powers, cofactor] = factor_smooth(degree);
    require_support(cofactor == 1, fmt::format("{}'s degree has a prime factor above {}", name, max_ell));
    factored.at(party) = powers;
  }
  const mpz_class common = gcd(degrees[alice], degrees[bob]);
  require(common == 1, fmt::format("the degrees are not coprime, as both have the factor {}",
                                   factor_smooth(common).to_string()));
  return factored;
}

void ParameterSet::complete_basis(const Field& field, int party) {
  Description::Party& given = description_.parties.at(party);
  const std::string name = basis_name(party);
  const Fp2 a = fp2_var(field, description_.curve_a);
  const Fp2 xp = reduced_element(field, given.xp, name);
  const Fp2 xq = reduced_element(field, given.xq, name);
  if (given.xpq) reduced_element(field, *given.xpq, name);
  if (!given.ys) return;
  require_support(!is_on_twist(party),
                  name + " lies on the twist, where a y tells nothing; it needs xp, xq and xpq alone");

  const GroupLaw::Affine p{xp, reduced_element(field, given.ys->at(0), name)};
  const GroupLaw::Affine q{xq, reduced_element(field, given.ys->at(1), name)};
  for (const auto& [letter, point] : {std::pair{'P', p}, {'Q', q}}) {
    require(square(point.y).equals_var(y_squared(point.x, a)),
            fmt::format("in {}, {} is not on y^2 = x^3 + curve_a x^2 + x", name, letter));
  }
  const auto [x, z] = GroupLaw{one(field), a, one(field)}.difference_var(p, q);
  require(!z.is_zero_var(), "in " + name + ", P and Q are the same point");
  const Gaussian difference = to_gaussian_var(x * inverse(z));
  require(given.xpq.value_or(difference) == difference, name + " does not fit its y: xpq is not x(P-Q)");
  given.xpq = difference;
}

void ParameterSet::check_curve_and_bases() {
  const Field field(prime(), fp_asm::scalar_backend());
  const Fp2 a = reduced_element(field, description_.curve_a, "curve_a");
  const Curve<Fp2> given = curve(field);
  require(!is_singular_var(given), "the curve is singular");
  require(is_supersingular_var(given), "the curve is not supersingular with (p+1)^2 points");
  for (const int party : {alice, bob}) complete_basis(field, party);
  if (description_.design == Design::cln16) check_cln16(field);
  if (description_.ecdh) check_ecdh(field, *description_.ecdh);

  for (const int party : {alice, bob}) {
    const Curve<Fp2> through = curve_of(given_basis(field, party));
    require(!through.c4.is_zero_var() && coefficient(through).equals_var(a),
            basis_name(party) + " does not fit the curve: xpq is not x(P-Q)");
  }
  const auto move = description_.design == Design::sike
                        ? move_for_var(given_basis(field, even_party()).xq, degree(even_party()), given)
                        : std::nullopt;
  if (move) {
    std::array<Gaussian, 7>& numbers = moved_.emplace();
    auto* next = numbers.data();
    *next++ = to_gaussian_var(move->of_coefficient(a));
    for (const int party : {alice, bob}) {
      const auto [xp, xq, xpq] = moved(given_basis(field, party), *move);
      for (const Fp2& x : {xp, xq, xpq}) *next++ = to_gaussian_var(x);
    }
  }
  for (const int party : {alice, bob}) {
    if (const auto defect =
            basis_defect_var(basis(field, party), degree(party), curve(field), description_.design))
      throw InvalidParameters("in " + basis_name(party) + ", " + *defect);
  }
}

void ParameterSet::check_cln16(const Field& field) const {
  require(description_.curve_a == Gaussian{0, 0}, "the design cln16 needs curve_a = 0");
  require(degree(alice).size() == 1 && degree(alice)[0].ell == 2 && degree(alice)[0].exponent >= 4 &&
              degree(bob).size() == 1 && !is_on_twist(bob),
          "the design cln16 needs a power of 2 from 16 up for Alice, and one prime of p+1 in Bob's degree");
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
