#include "support/generator.hpp"

#include <gtest/gtest.h>

#include <map>

namespace esidh::support {
namespace {

TEST(Generator, GivesThePublishedStartOfSplitMix64) {
  Generator generator(0);
  constexpr std::uint64_t any = ~std::uint64_t{0};
  EXPECT_EQ(generator.below(any), 0xe220a8397b1dcdaf);
  EXPECT_EQ(generator.below(any), 0x6e789e6aa1b965f4);
}

TEST(Generator, ShufflesIntoEveryOrderAboutEquallyOften) {
  Generator generator(1);
  std::map<std::vector<int>, int> counts;
  for (int i = 0; i < 24'000; ++i) {
    std::vector<int> items = {1, 2, 3};
    generator.shuffle(items);
    ++counts[items];
  }
  EXPECT_EQ(counts.size(), 6U);
  // Four standard deviations of the binomial distribution.
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 4000, 231);
}

}  // namespace
}  // namespace esidh::support
