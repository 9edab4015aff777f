#include "core/numbers/integers.hpp"

#include <fmt/format.h>

#include <cassert>

namespace esidh::core {

mpz_class PrimePower::value() const {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), ell, exponent);
  return power;
}

mpz_class Factored::value() const {
  mpz_class product = cofactor;
  for (const PrimePower& power : powers) product *= power.value();
  return product;
}

std::string Factored::to_string() const {
  std::string text;
  for (const auto& [ell, exponent] : powers) {
    text += fmt::format("{}{}", text.empty() ? "" : "*", ell);
    if (exponent > 1) text += fmt::format("^{}", exponent);
  }
  if (text.empty()) return cofactor.get_str();
  return cofactor == 1 ? text : text + "*" + cofactor.get_str();
}

Factored factor_small(const mpz_class& n, int largest) {
  assert(n > 0);
  Factored factored{{}, n};
  mpz_ptr rest = factored.cofactor.get_mpz_t();
  // Most numbers are done long before the largest prime, which spares sieving up to it.
  for (int done = 1; done < largest && factored.cofactor != 1;) {
    const int bound = std::min(largest, std::max(max_small_ell, 8 * done));
    for (const int ell : primes_up_to(bound)) {
      if (ell <= done || mpz_divisible_ui_p(rest, ell) == 0) continue;
      factored.powers.push_back({ell, static_cast<int>(mpz_remove(rest, rest, mpz_class(ell).get_mpz_t()))});
    }
    done = bound;
  }
  return factored;
}

std::vector<int> primes_up_to(int bound) {
  std::vector<int> primes;
  std::vector<char> composite(bound + 1);
  for (int n = 2; n <= bound; ++n) {
    if (composite[n] != 0) continue;
    primes.push_back(n);
    for (std::int64_t multiple = std::int64_t{n} * n; multiple <= bound; multiple += n)
      composite[multiple] = 1;
  }
  return primes;
}

mpz_class residue(const mpz_class& n, const mpz_class& modulus) {
  mpz_class rest;
  mpz_mod(rest.get_mpz_t(), n.get_mpz_t(), modulus.get_mpz_t());
  return rest;
}

mpz_class inverse_modulo(const mpz_class& n, const mpz_class& modulus) {
  mpz_class inverse;
  return mpz_invert(inverse.get_mpz_t(), n.get_mpz_t(), modulus.get_mpz_t()) != 0 ? inverse : 0;
}

int bit_length(const mpz_class& n) { return n == 0 ? 0 : static_cast<int>(mpz_sizeinbase(n.get_mpz_t(), 2)); }

Limbs to_limbs(const mpz_class& n) {
  assert(n >= 0 && bit_length(n) <= 64 * max_limbs);
  Limbs limbs{};
  mpz_export(limbs.data(), nullptr, -1, sizeof(Limb), 0, 0, n.get_mpz_t());
  return limbs;
}

mpz_class from_limbs(const Limb* limbs, int count) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), count, -1, sizeof(Limb), 0, 0, limbs);
  return value;
}

}  // namespace esidh::core
