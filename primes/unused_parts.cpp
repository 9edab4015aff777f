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

std::string written(const mpz_class& n) { return core::factor_smooth(n).to_string(); }

}  // namespace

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
                    "suits a single chain: `esidh bench --chain '{}' --degree '{}'`",
                    smaller % 2 == 0 ? "Alice" : "Bob", written(smaller), set.prime(), written(larger)));
  }
  return lines;
}

}  // namespace esidh::primes
