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

TEST(Expression, IsReadAsPapersAndProgramsPrintIt) {
  // This is p434 as the SIKE specification has it.
  const mpz_class p434("2341F271773446CFC5FD681C520567BC65C783158AEA3FDC1767AE2" + std::string(54, 'F'), 16);
  for (const char* text :
       {"2^{216}3^{137}-1", "2^{216} 3^{137} - 1", "2^216 3^137 - 1", "p := 2^216*3^137-1;",
        "p434 = 2**216 * 3**137 - 1", "\\( p_{434} &= 2^{216} \\times 3^{137} - 1. \\)",
        "2\u00b2\u00b9\u20763\u00b9\u00b3\u2077 \u2212 1", "(2^108)(2^108)3^137-1",
        "Integer(3)^137 * (1 << 216) - 1",
        ("0x0002341F 27177344 6CFC5FD6 81C52056 7BC65C78 3158AEA3 FDC1767A\n"
         "E2FFFFFF FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF FFFFFFFF")}) {
    EXPECT_EQ(evaluate_expression(text, bit_limit), p434) << text;
  }
  for (const auto& [text, value] : {std::pair{"(1<<7)-1", 127},
                                    {"1<<7-1", 64},
                                    {"const uint64_t p = (1ULL << 13) - 1;", 8191},
                                    {"1_000 + 1'000", 2000},
                                    {"12\\\n34", 1234},
                                    {"0x00000000 000001AF", 431},
                                    {"\\mathtt{0x1af}", 431}}) {
    EXPECT_EQ(evaluate_expression(text, bit_limit), value) << text;
  }
}

TEST(Expression, NeverGuessesWhereAnotherNumberMayBeMeant) {
  EXPECT_TRUE(is_refused("p + 1 = 2^4*3^3", "not an equation"));
  EXPECT_TRUE(is_refused("1 024", "character 3"));
  EXPECT_TRUE(is_refused("2^1 024", "character 5"));
  EXPECT_TRUE(is_refused("3i", "character 2"));
  EXPECT_TRUE(is_refused("{0xffff, 0x1}", "list of its limbs"));
  for (const char* text : {"FFFF", "1af", "00000002 341F2717"}) EXPECT_TRUE(is_refused(text, "add 0x"));
  // A place is counted in the characters that the user wrote.
  EXPECT_TRUE(is_refused("p = 2\u2074 \\cdot 3 ? 1", "character 16"));
}

TEST(Expression, GivesAnElementOfFp2AsPapersAndSagePrintIt) {
  for (const auto& [text, real, imaginary] : {std::tuple{"329*i + 423", 423, 329},
                                              {"423+329i", 423, 329},
                                              {"$329 \\cdot \\mathrm{i} + 423$", 423, 329},
                                              {"i*0x10 - 1", -1, 16},
                                              {"-i", 0, -1},
                                              {"(1 + I)(1 + I)", 0, 2},
                                              {"6", 6, 0}}) {
    EXPECT_EQ(evaluate_element(text, bit_limit), (Gaussian{real, imaginary})) << text;
  }
  EXPECT_THROW(evaluate_element("329*z2 + 423", bit_limit), std::invalid_argument);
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
