#include "core/numbers/expression.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <string>

#include "core/torsion/parameter_set.hpp"

namespace esidh::core {
namespace {

constexpr int bit_limit = 1536;

testing::AssertionResult is_refused(const std::string& text, const std::string& cause) {
  try {
    return testing::AssertionFailure() << text << " gives " << evaluate_expression(text, bit_limit);
  } catch (const std::invalid_argument& error) {
    const std::string message = error.what();
    return testing::AssertionResult(message.find(cause) != std::string::npos) << text << ": " << message;
  }
}

TEST(Expression, FollowsTheUsualPrecedence) {
  for (const auto& [text, value] : {std::pair{"2^4*3^3-1", 431},
                                    {" 2 ^ 4\t* 27\n- 1 ", 431},
                                    {"0x1aF", 431},
                                    {"0X10+010", 26},
                                    {"2+3*4^2", 50},
                                    {"(2+3)*4", 20},
                                    {"10-3-2", 5},
                                    {"2^(1+2)", 8},
                                    {"1-3", -2},
                                    {"(1-3)^3", -8},
                                    {"7^0", 1},
                                    {"2**4 * 3**3 - 1", 431},
                                    {"$p = 2^{4} \\cdot 3^{3} - 1$", 431},
                                    {"4^2\u00d73^3\u22121", 431},
                                    {"3\u00b3\u00b72\u2074 - 1", 431},
                                    {"2\u00b9\u2070", 1024},
                                    {"0", 0}}) {
    EXPECT_EQ(evaluate_expression(text, bit_limit), value) << text;
  }
}

TEST(Expression, ReachesItsLimitExactly) {
  const mpz_class largest = (mpz_class(1) << bit_limit) - 1;
  EXPECT_EQ(evaluate_expression("2^1536-1", bit_limit), largest);
  EXPECT_EQ(evaluate_expression(largest.get_str(), bit_limit), largest);
  EXPECT_TRUE(is_refused("2^1536", "1536 bits"));
}

TEST(Expression, NamesWhatIsMalformed) {
  for (const char* text : {"", " ", "-1", "2^", "2+", "()", "0x", "0xg", "p751", "\xff"}) {
    EXPECT_TRUE(is_refused(text, "a number is missing"));
  }
  for (const char* text : {"2 3", "2)", "1.5", "1e9", "12ab", "6/2"}) {
    EXPECT_TRUE(is_refused(text, "out of place"));
  }
  EXPECT_TRUE(is_refused(std::string("43\0001", 4), "character 3"));
  EXPECT_TRUE(is_refused("(2+3", "not closed"));
  EXPECT_TRUE(is_refused("2^(1-2)", "negative"));
  EXPECT_THROW(evaluate_expression("2^3^2", bit_limit), std::invalid_argument);
}

TEST(Expression, RefusesHugeInputWithoutComputingIt) {
  for (const char* text :
       {"9^(9^9)", "2^18446744073709551617", "(2^1500)^(2^1500)", "2^1000*2^1000*0", "3^970"}) {
    EXPECT_TRUE(is_refused(text, "1536 bits"));
  }
  EXPECT_TRUE(is_refused(std::string(60'000, '9'), "1536 bits"));
  EXPECT_TRUE(is_refused(std::string(60'000, '('), "nests deeper"));
  EXPECT_TRUE(is_refused(std::string(1'000'000, '0'), "longer than"));
}

TEST(Expression, IsWrittenForAPrimeWithItsSmallFactors) {
  EXPECT_EQ(prime_expression(431), "2^4*3^3-1");
  EXPECT_EQ(prime_expression(4 * 3 * 127 * 131 * 137 - 1), "2^2*3*127*17947-1");
}

}  // namespace
}  // namespace esidh::core
