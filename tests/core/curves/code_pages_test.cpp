#include "core/curves/code_pages.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/field/element.hpp"
#include "core/fp_asm/backends.hpp"

namespace esidh::core {
namespace {

/// Entry i is the time after i moves, and the last holds from then on.
std::size_t moves_for(const std::vector<double>& times) {
  std::size_t moves = 0;
  move_until_settled([&] { return times[std::min(moves, times.size() - 1)]; }, [&] { ++moves; });
  return moves;
}

TEST(CodePages, AreKeptOnceTwoSetsOfThemAreEquallyFast) { EXPECT_EQ(moves_for({100, 102}), 1); }

TEST(CodePages, AreLeftIfTheyAreSlowerThanEarlierOnes) {
  EXPECT_EQ(moves_for({100, 120, 100}), 2);
  EXPECT_EQ(moves_for({100, 120, 120, 101}), 3);
}

TEST(CodePages, AreNotTrustedForBeatingACpuThatWasWakingUp) { EXPECT_EQ(moves_for({200, 120, 100, 100}), 3); }

TEST(CodePages, AreNotMovedForEverOnAMachineThatHasBecomeSlower) { EXPECT_LT(moves_for({100, 150}), 10); }

TEST(CodePages, KeepTheirBytesAndStillRunAfterAMove) {
  const mpz_class p = (mpz_class(27) << 500) - 1;
  int moved = 0;
  for (const Backend backend : fp_asm::candidate_backends(p)) {
    const Field field(p, backend);
    const fp_asm::CodeBytes code =
        field.form().in_lanes() ? field.form().shared_code() : field.routines().code;
    if (code.empty()) continue;
    const std::vector before(code.begin(), code.end());
    ASSERT_TRUE(move_to_fresh_pages(code));
    settle_code(field);
    EXPECT_TRUE(std::ranges::equal(code, before));
    EXPECT_TRUE((square(fp2_var(field, {3, 2})) - fp2_var(field, {5, 12})).is_zero_var());
    ++moved;
  }
  if (moved == 0) GTEST_SKIP() << "this CPU has no back end whose code moves";
}

}  // namespace
}  // namespace esidh::core
