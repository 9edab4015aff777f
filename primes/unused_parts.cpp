#include "primes/unused_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/numbers/integers.hpp"
#include "protocol/setting.hpp"

namespace esidh::primes {
namespace {

using core::Factored;
using core::PrimePower;

/// An exchange is lopsided if one degree could have this many times the bits of the other.
constexpr int lopsided_ratio = 3;

std::string written(const mpz_class& n) { return core::factor_small(n).to_string(); }

/// The best degree for Bob that takes in something that `bob` leaves out of `odd`. It has the largest prime
/// power that is not used up, and the largest other one.
mpz_class fuller_degree(const Factored& odd, const mpz_class& bob) {
  std::vector<mpz_class> powers;
  powers.reserve(odd.powers.size());
  for (const PrimePower& power : odd.powers) powers.push_back(power.value());
  std::sort(powers.begin(), powers.end(), std::greater());
  const auto unused =
      std::find_if(powers.begin(), powers.end(), [&](const mpz_class& power) { return bob % power != 0; });
  if (powers.size() == 1) return *unused;
  return *unused * powers[unused == powers.begin() ? 1 : 0];
}

std::string unused_by_bob(const Parameters& set, const Factored& odd, const mpz_class& bob) {
  const mpz_class fuller = fuller_degree(odd, bob);
  const std::string opening = fmt::format("{} in p+1 is left unused, as Bob's degree is {}",
                                          written(odd.value() / bob), written(bob));
  if (fuller == odd.value()) return fmt::format("{}; --bob-degree '{}' uses it", opening, written(fuller));
  return fmt::format(
      "{} and has at most two primes; --bob-degree '{}' uses {}, and the chain of `esidh bench "
      "--chain '{}'` uses every prime",
      opening, written(fuller), written(fuller / gcd(fuller, bob)), set.prime());
}

}  // namespace

std::vector<std::string> unused_parts(const Parameters& set) {
  const protocol::Setting setting = protocol::setting_of(set);
  Factored odd{core::cofactor_of(setting.prime).powers};
  const PrimePower even = odd.powers.front();
  odd.powers.erase(odd.powers.begin());
  const mpz_class alice = Factored{setting.parts(Role::alice)}.value();
  const mpz_class bob = Factored{setting.parts(Role::bob)}.value();

  std::vector<std::string> lines;
  if (alice != even.value()) {
    lines.push_back(
        fmt::format("{} in p+1 is left unused, as Alice's degree is {}; --alice-degree '{}' uses it",
                    written(even.value() / alice), written(alice), written(even.value())));
  }
  if (bob != odd.value()) lines.push_back(unused_by_bob(set, odd, bob));
  const mpz_class smaller = std::min(even.value(), odd.value());
  const mpz_class larger = std::max(even.value(), odd.value());
  if (core::bit_length(larger) > lopsided_ratio * core::bit_length(smaller)) {
    lines.push_back(
        fmt::format("p+1 is too lopsided for an exchange, as {}'s degree can be at most {}; such a prime "
                    "suits a single chain: `esidh bench --chain '{}' --degree '{}'`",
                    smaller % 2 == 0 ? "Alice" : "Bob", written(smaller), set.prime(), written(larger)));
  }
  return lines;
}

}  // namespace esidh::primes
