#include "primes/proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace esidh::primes {
namespace {

using Kind = Verdict::Kind;

constexpr int trial_bound = 1 << 20;
/// For a prime, each parameter succeeds with a probability of at least about 1 in 50.
constexpr int max_parameter = 5000;

/// V_k(v) mod n, where V_k(x + 1/x) = x^k + 1/x^k.
mpz_class lucas(const mpz_class& v, const mpz_class& k, const mpz_class& n) {
  const auto zeros = static_cast<int>(mpz_scan1(k.get_mpz_t(), 0));
  mpz_class low = 2;
  mpz_class high = v;
  for (int bit = core::bit_length(k) - 1; bit >= zeros; --bit) {
    const bool set = mpz_tstbit(k.get_mpz_t(), bit) != 0;
    mpz_class& kept = set ? high : low;
    (set ? low : high) = (low * high - v) % n;
    kept = (kept * kept - 2) % n;
  }
  for (int i = 0; i < zeros; ++i) low = (low * low - 2) % n;
  return low;
}

std::optional<Verdict> by_trial_division(const mpz_class& n, int bound) {
  if (n < 2) return Verdict{Kind::composite, "it is less than 2"};
  for (const int q : core::primes_up_to(bound)) {
    if (n < mpz_class(q) * q) return Verdict{Kind::prime, "trial division"};
    if (mpz_divisible_ui_p(n.get_mpz_t(), q) != 0)
      return Verdict{Kind::composite, fmt::format("{} divides it", q)};
  }
  return std::nullopt;
}

/// Gives nothing if this parameter does not decide.
std::optional<Verdict> try_parameter(int parameter, const mpz_class& n, const core::Factored& part) {
  // For a prime, the first symbol puts the element outside Fp, and the second makes it a non-square.
  const auto symbol = [&](long value) { return mpz_si_kronecker(value, n.get_mpz_t()); };
  const bool uses_two =
      std::any_of(part.powers.begin(), part.powers.end(), [](const auto& power) { return power.ell == 2; });
  if (symbol(long{parameter} * parameter - 4) != -1 || (uses_two && symbol(parameter + 2) != -1))
    return std::nullopt;
  mpz_class radical = 1;
  for (const core::PrimePower& power : part.powers) radical *= power.ell;
  const mpz_class v = lucas(parameter, (n + 1) / radical, n);
  if ((lucas(v, radical, n) - 2) % n != 0) {
    return Verdict{Kind::composite, fmt::format("it fails the Lucas test with the parameter {}", parameter)};
  }
  for (const core::PrimePower& power : part.powers) {
    const mpz_class common = gcd(lucas(v, radical / power.ell, n) - 2, n);
    if (common == n) return std::nullopt;
    if (common != 1) return Verdict{Kind::composite, fmt::format("{} divides it", common.get_str())};
  }
  return Verdict{Kind::prime,
                 fmt::format("Morrison's test on the factor {} of p+1, with the Lucas parameter {}",
                             part.to_string(), parameter)};
}

}  // namespace

Verdict prove(const mpz_class& n, std::vector<core::PrimePower> known) {
  if (core::bit_length(n) <= 20 || n % 2 == 0) {
    if (const auto verdict = by_trial_division(n, 1 << 11)) return *verdict;
  }
  if (mpz_perfect_square_p(n.get_mpz_t()) != 0) return {Kind::composite, "it is a square"};

  // The fewer primes the proof uses, the sooner a parameter suits them all.
  const auto bits = [](const core::PrimePower& power) { return power.exponent * std::log2(power.ell); };
  std::sort(known.begin(), known.end(), [&](const auto& a, const auto& b) { return bits(a) > bits(b); });
  core::Factored part;
  const mpz_class root = sqrt(n);
  const auto suffices = [&] { return part.value() - 1 > root; };
  for (const core::PrimePower& power : known) {
    if (!suffices()) part.powers.push_back(power);
  }
  for (int parameter = 3; parameter <= max_parameter && suffices(); ++parameter) {
    if (const auto verdict = try_parameter(parameter, n, part)) return *verdict;
  }
  if (mpz_probab_prime_p(n.get_mpz_t(), 25) == 0) return {Kind::composite, "it fails the Baillie-PSW test"};
  if (core::bit_length(n) <= 64)
    return {Kind::prime, "the Baillie-PSW test, which no composite below 2^64 passes"};
  return {Kind::probable_prime,
          "it passes the Baillie-PSW test, but too little of p+1 is factored for a proof"};
}

Verdict prove(const mpz_class& n) {
  if (const auto verdict = by_trial_division(n, trial_bound)) return *verdict;
  return prove(n, core::factor_small(n + 1, trial_bound).powers);
}

}  // namespace esidh::primes
