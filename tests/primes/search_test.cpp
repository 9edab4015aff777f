#include "primes/search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace esidh::primes {
namespace {

int bits_of(const mpz_class& n) { return static_cast<int>(mpz_sizeinbase(n.get_mpz_t(), 2)); }

struct Expected {
  std::multiset<mpz_class> primes;
  std::uint64_t candidates = 0;
};

/// The definition of the space, loop for loop, with GMP's primality test.
void brute_force(const Space& space, Expected& expected, const mpz_class& degree = 1,
                 std::vector<int> part_bits = {}) {
  if (part_bits.size() < space.ells.size()) {
    const int ell = space.ells[part_bits.size()];
    part_bits.push_back(0);
    for (mpz_class power = ell; bits_of(degree * power) <= std::min(space.bob_bits.high, space.bits.high);
         power *= ell) {
      part_bits.back() = bits_of(power);
      brute_force(space, expected, degree * power, part_bits);
    }
    return;
  }
  std::sort(part_bits.begin(), part_bits.end());
  if (!space.bob_bits.has(bits_of(degree)) ||
      (!part_bits.empty() && part_bits.back() - part_bits.front() > space.part_balance))
    return;
  for (int a = space.two.low; a <= std::min(space.two.high, space.bits.high); ++a) {
    for (unsigned f = 1; f <= space.max_f; f += 2) {
      const mpz_class p = (degree * f << a) - 1;
      const int bits = bits_of(p);
      const int limbs = (bits + 63) / 64;
      if (bits > space.bits.high) break;
      if (bits < 2 || gcd(degree, f) != 1 || !space.bits.has(bits) || !space.limbs.has(limbs) ||
          !space.gamma.has(a / 64) || !space.spare_bits.has(64 * limbs - bits) ||
          std::abs(a - bits_of(degree)) > space.balance) {
        continue;
      }
      ++expected.candidates;
      if (mpz_probab_prime_p(p.get_mpz_t(), 25) != 0) expected.primes.insert(p);
    }
  }
}

Search searched(const Space& space, Shard shard = {}) {
  Search search{space, shard};
  advance(search, {});
  EXPECT_TRUE(search.complete);
  return search;
}

Space space_of(
    std::vector<int> ells, Range bits, std::uint32_t max_f,
    const std::function<void(Space&)>& adjust = [](Space&) {}) {
  Space space;
  space.ells = std::move(ells);
  space.bits = bits;
  space.max_f = max_f;
  adjust(space);
  return space;
}

TEST(Search, FindsExactlyThePrimesThatBruteForceFinds) {
  const std::vector<Space> spaces{
      space_of({}, {1, 14}, 20'000),  // Every odd prime, the sieve's own among them.
      space_of({}, {2, 700}, 1),      // Mersenne numbers, which all pass the Fermat test for a prime a.
      space_of({}, {245, 256}, 99),
      space_of({3}, {2, 40}, 45),
      space_of({3}, {40, 44}, 40'000, [](Space& s) { s.two = {20, 21}; }),
      space_of({3, 5}, {2, 70}, 15),
      space_of({3, 5, 7}, {60, 66}, 11),
      space_of({5, 999'983}, {100, 130}, 7),
      space_of({3, 5}, {120, 200}, 3, [](Space& s) { s.spare_bits = {0, 3}, s.gamma = {1, 1}; }),
      space_of({3, 7}, {100, 260}, 5, [](Space& s) { s.balance = 3, s.part_balance = 4, s.limbs = {3, 4}; }),
      space_of({3, 5, 11}, {150, 160}, 9, [](Space& s) { s.part_balance = 5, s.bob_bits = {70, 90}; }),
      space_of({3}, {760, 770}, 31, [](Space& s) { s.two = {380, 390}; }),
      space_of({3}, {1533, 1538}, 63, [](Space& s) { s.two = {761, 765}; })};
  for (const Space& space : spaces) {
    SCOPED_TRACE(&space - spaces.data());
    Expected expected;
    brute_force(space, expected);
    const Search search = searched(space);
    std::multiset<mpz_class> found;
    for (const Candidate& prime : search.primes) found.insert(space.value(prime));
    EXPECT_FALSE(found.empty());
    EXPECT_TRUE(found == expected.primes)
        << found.size() << " found, " << expected.primes.size() << " expected";
    EXPECT_EQ(search.candidates, expected.candidates);
  }
}

TEST(Search, SplitsIntoEvenShardsThatMakeTheWhole) {
  const Space space = space_of({3, 5}, {100, 104}, 15);
  const Search whole = searched(space);
  constexpr int count = 7;
  std::vector<Candidate> joined;
  for (int index = 1; index <= count; ++index) {
    const Search part = searched(space, {index, count});
    EXPECT_NEAR(static_cast<double>(part.candidates), static_cast<double>(whole.candidates) / count, 8);
    joined.insert(joined.end(), part.primes.begin(), part.primes.end());
  }
  EXPECT_TRUE(joined == whole.primes);
}

TEST(Search, LosesAndRepeatsNothingWhenStoppedAfterEveryBatch) {
  const Space space = space_of({3}, {80, 82}, 21);
  Search search{space};
  int sittings = 0;
  for (; !search.complete; ++sittings) {
    bool stop = false;
    advance(search, {.advanced = [&](const Search&) { stop = true; }, .interrupted = [&] { return stop; }});
  }
  EXPECT_GT(sittings, 10);
  EXPECT_TRUE(search.primes == searched(space).primes);
}

TEST(Search, RediscoversThePapersPrimesAtTheirLevels) {
  for (const auto& [level, prime] : {std::pair{"p434", "2^222*3^73*5^45-1"},
                                     {"p503", "2^258*3^74*5^57-1"},
                                     {"p610", "2^320*3^94*5^67*7-1"},
                                     {"p751", "2^388*3^119*5^81-1"}}) {
    const Search search = searched(level_named(level).space);
    std::set<std::string> found;
    for (const Candidate& each : search.primes) found.insert(search.space.expression(each));
    EXPECT_TRUE(found.contains(prime)) << level;
  }
}

}  // namespace
}  // namespace esidh::primes
