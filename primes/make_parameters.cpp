#include "primes/make_parameters.hpp"

#include <algorithm>

#include "core/curves/group_law.hpp"
#include "primes/proof.hpp"
#include "protocol/loaded_parameters.hpp"
#include "support/errors.hpp"

namespace esidh::primes {
namespace {

using core::Fp2;
using core::ParameterSet;

const core::Gaussian curve_a{6, 0};

mpz_class default_bob_degree(const mpz_class& p) {
  std::vector<mpz_class> powers;
  for (const core::PrimePower& power : core::cofactor_of(p).powers) {
    if (power.ell != 2) powers.push_back(power.value());
  }
  if (powers.empty()) {
    support::refuse(
        "p+1 has no odd prime factor up to {} for Bob; choose another prime, or use `esidh bench --chain`",
        core::max_ell);
  }
  std::sort(powers.rbegin(), powers.rend());
  const bool takes_second =
      powers.size() > 1 && 16 * core::bit_length(powers[1]) >= core::bit_length(powers[0]);
  return takes_second ? powers[0] * powers[1] : powers[0];
}

/// x(P - Q) for one choice of the sign of Q.
Fp2 difference_x(const Fp2& xp, const Fp2& xq, const Fp2& a) {
  const auto lifted = [&](const Fp2& x) {
    return core::GroupLaw::Affine{x, square_root_var(y_squared(x, a)).value()};
  };
  const auto [x, z] =
      core::GroupLaw{one(a.field()), a, one(a.field())}.difference_var(lifted(xp), lifted(xq));
  return x * inverse(z);
}

ParameterSet::Description::Party find_basis(const core::Field& field, const mpz_class& degree) {
  const Fp2 a = fp2_var(field, curve_a);
  const core::Curve<Fp2> curve = curve_with(a, one(field));
  const std::vector<core::PrimePower> order = core::factor_small(degree).powers;
  std::vector<Fp2> earlier;
  // A pair of points is a basis with a probability of at least 1/8, so a few will do.
  for (int k = 0; k < 1000; ++k) {
    const auto x = torsion_x_var(fp2_var(field, {k, 1 + k / field.prime()}), degree, curve);
    if (!x) continue;
    for (const Fp2& other : earlier) {
      for (core::Basis basis : {core::Basis{other, *x, a}, core::Basis{*x, other, a}}) {
        if (basis_defect_var(basis, order, curve)) continue;
        return {degree, to_gaussian_var(basis.xp), to_gaussian_var(basis.xq),
                to_gaussian_var(difference_x(basis.xp, basis.xq, a))};
      }
    }
    earlier.push_back(*x);
  }
  throw std::logic_error("no basis among the first thousand points");
}

mpz_class default_alice_degree(const mpz_class& p, const mpz_class& bob) {
  return core::two_to(std::min(balancing_exponent(bob), static_cast<int>(mpz_scan0(p.get_mpz_t(), 0))));
}

/// The tag is a residue of p, and of the degrees too unless they are the default ones.
std::string default_name(const mpz_class& p, const mpz_class& alice, const mpz_class& bob) {
  constexpr unsigned long tag_modulus = 0xfffffd;
  constexpr int width = core::max_prime_bits + 1;
  const bool is_default = bob == default_bob_degree(p) && alice == default_alice_degree(p, bob);
  const mpz_class tagged = is_default ? p : p + (alice << width) + (bob << 2 * width);
  return fmt::format("p{}-{:06x}", core::bit_length(p), mpz_fdiv_ui(tagged.get_mpz_t(), tag_modulus));
}

}  // namespace

int balancing_exponent(const mpz_class& bob_degree) {
  // The bit length of the square rounds the logarithm.
  return std::max(core::bit_length(bob_degree * bob_degree) / 2, 2);
}

Parameters make_parameters(const mpz_class& p, const Wishes& wishes) {
  if (core::bit_length(p) > core::max_prime_bits) {
    support::fail_input("the prime has {} bits; a parameter set has at most {}", core::bit_length(p),
                        core::max_prime_bits);
  }
  if (const Verdict verdict = prove(p); verdict.kind == Verdict::Kind::composite) {
    support::refuse("the number is composite: {}; `esidh primes check` suggests primes near it",
                    verdict.reason);
  }
  if (p % 4 != 3) support::refuse("the prime is not 3 mod 4; choose one where 4 divides p+1");
  const mpz_class bob = wishes.bob_degree ? *wishes.bob_degree : default_bob_degree(p);
  const mpz_class alice = wishes.alice_degree.value_or(default_alice_degree(p, bob));
  try {
    ParameterSet::checked_degree(p, ParameterSet::alice, alice);
    ParameterSet::checked_degree(p, ParameterSet::bob, bob);
  } catch (const core::InvalidParameters& error) {
    support::fail_input("{}; p+1 is {}", error.what(), core::cofactor_of(p).to_string());
  }

  const core::Field field(p, fp_asm::scalar_backend());
  const std::string name = wishes.name.empty() ? default_name(p, alice, bob) : wishes.name;
  // Through the text, so that the set passes every check that its file will.
  const ParameterSet set({name, p, curve_a, {find_basis(field, alice), find_basis(field, bob)}});
  // Reading its own file checks the name, and so whatever is made here can be stored and loaded.
  return Parameters::from_json(protocol::parameters_of(set).to_json());
}

}  // namespace esidh::primes
