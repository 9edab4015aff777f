#include "primes/default_degrees.hpp"

#include <algorithm>
#include <functional>

#include "core/numbers/integers.hpp"

namespace esidh::primes {
namespace {

using core::bit_length;
using core::Factored;
using core::PrimePower;

/// By chance, a number rarely has a smooth part of this many bits.
constexpr int least_designed_bits = 64;

/// The powers of the primes of n that a degree can have, but for those that divide `taken`.
std::vector<PrimePower> usable_powers(const mpz_class& n, const mpz_class& taken) {
  std::vector<PrimePower> powers = core::factor_smooth(n).powers;
  std::erase_if(powers, [&](const PrimePower& power) { return taken % power.ell == 0; });
  return powers;
}

mpz_class smooth_part(const mpz_class& n, const mpz_class& taken) {
  return Factored{usable_powers(n, taken)}.value();
}

/// The odd part of p + 1, without what looks like a cofactor: a power that is far shorter than the longest,
/// or single primes, unless they are too long together for chance. A small one counts so only beside two
/// higher powers.
mpz_class odd_degree(const mpz_class& p, const mpz_class& taken) {
  constexpr int shortest_share = 16;
  std::vector<PrimePower> powers = usable_powers(p + 1, 2 * taken);
  const bool has_two_powers =
      std::ranges::count_if(powers, [](const PrimePower& power) { return power.exponent > 1; }) >= 2;
  const auto is_lone = [&](const PrimePower& power) {
    return power.exponent == 1 && (has_two_powers || power.ell > core::max_small_ell);
  };
  std::vector<PrimePower> others = powers;
  std::erase_if(others, is_lone);
  const int lone_bits = bit_length(Factored{powers}.value() / Factored{others}.value());
  if (!others.empty() && lone_bits < std::max(least_designed_bits, bit_length(p) / 8)) powers = others;
  int longest = 0;
  for (const PrimePower& power : powers) longest = std::max(longest, bit_length(power.value()));
  std::erase_if(
      powers, [&](const PrimePower& power) { return shortest_share * bit_length(power.value()) < longest; });
  return Factored{powers}.value();
}

/// Whether the prime was made for B-SIDH, whose degrees are then far longer than any that p + 1 gives alone.
bool suits_the_twist(const mpz_class& p) {
  const mpz_class odd = odd_degree(p, 1);
  const int with_twist = std::min(bit_length(smooth_part(p + 1, 1)), bit_length(smooth_part(p - 1, 2)));
  const int without = std::min(bit_length(odd), bit_length(even_degree(p, odd)));
  return odd == 1 || (with_twist >= least_designed_bits && 2 * with_twist > 3 * without);
}

/// The degree to go with one that is given.
mpz_class partner_of(const mpz_class& p, const mpz_class& given) {
  const mpz_class beside = core::is_on_twist(p, given) ? smooth_part(p + 1, given)
                           : given % 2 == 1            ? even_degree(p, given)
                                                       : odd_degree(p, given);
  const mpz_class on_twist = smooth_part(p - 1, 2 * given);
  return beside == 1 || (suits_the_twist(p) && on_twist > beside) ? on_twist : beside;
}

}  // namespace

int balancing_exponent(const mpz_class& bob_degree) {
  // The bit length of the square rounds the logarithm.
  return std::max(bit_length(bob_degree * bob_degree) / 2, 2);
}

mpz_class even_degree(const mpz_class& p, const mpz_class& other) {
  return core::two_to(std::min(balancing_exponent(other), static_cast<int>(mpz_scan0(p.get_mpz_t(), 0))));
}

std::optional<mpz_class> odd_degree_reaching(const mpz_class& p, int bits) {
  std::vector<PrimePower> powers = usable_powers(p + 1, 2);
  std::ranges::sort(powers, std::greater(), &PrimePower::value);
  mpz_class degree = 1;
  for (const PrimePower& power : powers) {
    degree *= power.value();
    if (bit_length(degree) >= bits) return degree;
  }
  return std::nullopt;
}

std::array<mpz_class, 2> default_degrees(const mpz_class& p, const std::optional<mpz_class>& alice,
                                         const std::optional<mpz_class>& bob) {
  if (alice) return {*alice, bob ? *bob : partner_of(p, *alice)};
  if (bob) return {partner_of(p, *bob), *bob};
  if (suits_the_twist(p)) return {smooth_part(p + 1, 1), smooth_part(p - 1, 2)};
  return {even_degree(p, odd_degree(p, 1)), odd_degree(p, 1)};
}

}  // namespace esidh::primes
