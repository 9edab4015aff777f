#include "primes/make_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/torsion/first_basis.hpp"
#include "primes/default_degrees.hpp"
#include "primes/proof.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"

namespace esidh::primes {
namespace {

using core::Factored;
using core::ParameterSet;
using core::PrimePower;

const core::Gaussian curve_a{6, 0};

ParameterSet::Description::Party party_for(const core::Field& field,
                                           const std::vector<core::PrimePower>& order) {
  const core::Basis basis = first_basis_var(fp2_var(field, curve_a), order);
  return {core::Factored{order}.value(), to_gaussian_var(basis.xp), to_gaussian_var(basis.xq),
          to_gaussian_var(basis.xpq)};
}

/// Whether Bob has the longest power of a small odd prime in p + 1, with the next unless that has under a
/// sixteenth of its bits, and Alice the power of 2 that balances them. Stored sets have names that rest on
/// this rule.
bool are_plainest_degrees(const mpz_class& p, const mpz_class& alice, const mpz_class& bob) {
  std::vector<mpz_class> powers;
  for (const core::PrimePower& power : core::cofactor_of(p).powers) {
    if (power.ell != 2) powers.push_back(power.value());
  }
  std::ranges::sort(powers, std::greater());
  const bool takes_second =
      powers.size() > 1 && 16 * core::bit_length(powers[1]) >= core::bit_length(powers[0]);
  return !powers.empty() && bob == (takes_second ? powers[0] * powers[1] : powers[0]) &&
         alice == even_degree(p, bob);
}

/// The tag is a residue of p, and of the degrees too unless they are the plainest.
std::string default_name(const mpz_class& p, const mpz_class& alice, const mpz_class& bob) {
  constexpr unsigned long tag_modulus = 0xfffffd;
  constexpr int width = 1537;  // Stored sets have names that were made with it.
  const mpz_class tagged =
      are_plainest_degrees(p, alice, bob) ? p : p + (alice << width) + (bob << 2 * width);
  return fmt::format("p{}-{:06x}", core::bit_length(p), mpz_fdiv_ui(tagged.get_mpz_t(), tag_modulus));
}

/// An exchange is lopsided if one degree could have this many times the bits of the other.
constexpr int lopsided_ratio = 3;

std::string written(const mpz_class& n) { return core::factor_smooth(n).to_string(); }

}  // namespace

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
  const auto [alice, bob] = default_degrees(p, wishes.alice_degree, wishes.bob_degree);
  for (const auto& [is_default, degree, name] :
       {std::tuple{!wishes.bob_degree, bob, "Bob"}, {!wishes.alice_degree, alice, "Alice"}}) {
    if (is_default && degree <= 2)
      support::refuse(
          "neither p+1 nor p-1 has an odd prime factor up to {} left for {}; choose another prime, or use "
          "`esidh bench --prime`",
          core::max_ell, name);
  }
  ParameterSet::Degrees degrees;
  try {
    degrees = ParameterSet::checked_degrees(p, {alice, bob});
  } catch (const core::InvalidParameters& error) {
    support::fail_input("{}; p+1 is {}, and p-1 is {}", error.what(), core::factor_smooth(p + 1).to_string(),
                        core::factor_smooth(p - 1).to_string());
  }

  const core::Field field(p, fp_asm::scalar_backend());
  const std::string name = wishes.name.empty() ? default_name(p, alice, bob) : wishes.name;

  const ParameterSet set({name, p, curve_a, {party_for(field, degrees[0]), party_for(field, degrees[1])}});
  // Reading its own file checks the name, and so whatever is made here can be stored and loaded.
  return Parameters::from_json(protocol::parameters_of(set).to_json());
}

std::vector<std::string> unused_parts(const Parameters& set) {
  const protocol::Setting setting = protocol::setting_of(set);
  // Whoever gives other degrees than a power of 2 and a part of p + 1 knows what they leave out.
  if (setting.parts(Role::alice).back().ell != 2 || setting.is_on_twist(Role::bob)) return {};
  const mpz_class alice = Factored{setting.parts(Role::alice)}.value();
  const mpz_class bob = Factored{setting.parts(Role::bob)}.value();
  std::vector<PrimePower> small = core::cofactor_of(setting.prime).powers;
  const PrimePower even = small.front();
  small.erase(small.begin());
  const mpz_class odd = lcm(Factored{small}.value(), bob);

  std::vector<std::string> lines;
  if (alice != even.value()) {
    lines.push_back(
        fmt::format("{} in p+1 is left unused, as Alice's degree is {}; --alice-degree '{}' uses it",
                    written(even.value() / alice), written(alice), written(even.value())));
  }
  if (bob != odd) {
    lines.push_back(fmt::format("{} in p+1 is left unused, as Bob's degree is {}; --bob-degree '{}' uses it",
                                written(odd / bob), written(bob), written(odd)));
  }
  const mpz_class smaller = std::min(even.value(), odd);
  const mpz_class larger = std::max(even.value(), odd);
  if (core::bit_length(larger) > lopsided_ratio * core::bit_length(smaller)) {
    lines.push_back(
        fmt::format("p+1 is too lopsided for an exchange, as {}'s degree can be at most {}; such a prime "
                    "suits a single chain: `esidh bench --prime '{}' --degree '{}'`",
                    smaller % 2 == 0 ? "Alice" : "Bob", written(smaller), set.prime(), written(larger)));
  }
  return lines;
}

}  // namespace esidh::primes
