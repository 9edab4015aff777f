#include "primes/proof.hpp"

#include <gtest/gtest.h>

#include "primes/shape.hpp"

namespace esidh::primes {
namespace {

using Kind = Verdict::Kind;

TEST(Proof, AgreesWithGmpOnEveryNumberOfAForm) {
  // No sieve and no Fermat test comes first here, so the Lucas test alone must refute the composites.
  for (const auto& [two, three] : {std::pair{70, 0}, {1, 50}, {30, 25}}) {
    int proved = 0;
    for (int f = 1; f < 2000; f += 2) {
      if (f % 3 == 0) continue;
      const mpz_class n = (core::PrimePower{3, three}.value() * f << two) - 1;
      const Verdict verdict = prove(n, {{2, two}, {3, three}});
      ASSERT_EQ(verdict.kind, mpz_probab_prime_p(n.get_mpz_t(), 25) != 0 ? Kind::prime : Kind::composite)
          << n;
      proved += verdict.reason.starts_with("Morrison") ? 1 : 0;
    }
    EXPECT_GT(proved, 10);
  }
}

TEST(Proof, RefutesNumbersThatFoolWeakerTests) {
  for (const char* number : {"2^67-1", "2^257-1", "3825123056546413051", "318665857834031151167461",
                             "(2^89-1)^2", "(2^89-1)*(2^107-1)", "1", "2^100"}) {
    EXPECT_EQ(prove(read_number(number)).kind, Kind::composite) << number;
  }
}

TEST(Proof, ClaimsNoProofWhereTooLittleIsFactored) {
  EXPECT_EQ(prove(read_number("2^255-19")).kind, Kind::probable_prime);
  EXPECT_EQ(prove(read_number("2^521-1")).kind, Kind::prime);
  EXPECT_EQ(prove(2).kind, Kind::prime);
}

}  // namespace
}  // namespace esidh::primes
