#include "primes/rival.hpp"

#include <cstdlib>

#include "protocol/setting.hpp"

namespace esidh::primes {

Parameters rival_set(const std::optional<Level>& level, int bits) {
  if (level) return Parameters::load(level->paper_set);
  std::optional<Parameters> best;
  for (const std::string& name : Parameters::builtin_names()) {
    const Parameters set = Parameters::load(name);
    if (protocol::setting_of(set).most_primes() != 2) continue;
    if (!best || std::abs(set.prime_bits() - bits) < std::abs(best->prime_bits() - bits)) best = set;
  }
  return best.value();
}

}  // namespace esidh::primes
