// SIKE's official known-answer files, made again from NIST's standard seed. The digests are the SHA-256 of
// the four files that come with PQCrypto-SIDH.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <openssl/sha.h>

#include <numeric>

#include "cli/answers/known_answers.hpp"

namespace esidh::cli {
namespace {

std::string digest_of_answers(const std::string& set) {
  Context context(Parameters::load(set), {.cores = 1});
  Kem kem(context);
  Bytes seed(KnownAnswer::seed_size);
  std::iota(seed.begin(), seed.end(), 0);
  NistGenerator seeds(seed);
  std::string text = fmt::format("# SIKE{}\r\n\r\n", set);
  for (int count = 0; count < 100; ++count) {
    seeds.generate(seed);
    const KnownAnswer answer = answer_for_var(kem, seed);
    EXPECT_TRUE(std::ranges::equal(kem.decapsulate(answer.sk, answer.ct).bytes(), answer.ss));
    text += fmt::format("count = {}\r\n", count);
    for (const auto& [name, bytes] : {std::pair{"seed", seed},
                                      {"pk", answer.pk},
                                      {"sk", answer.sk},
                                      {"ct", answer.ct},
                                      {"ss", answer.ss}})
      text += fmt::format("{} = {:02X}\r\n", name, fmt::join(bytes, ""));
    text += "\r\n";
  }
  Bytes digest(SHA256_DIGEST_LENGTH);
  SHA256(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

TEST(OfficialAnswers, ComeAgainForP434) {
  EXPECT_EQ(digest_of_answers("p434"), "03b85f6bef36ce6d394db4338e39fd06a2fd1896c6dbab33525ddddd75fa98d6");
}

TEST(OfficialAnswers, ComeAgainForP503) {
  EXPECT_EQ(digest_of_answers("p503"), "d04083a6ecaa5375c3d61246109b3996cbfb8cd4a55c54dc2cbb65a62cb418d9");
}

TEST(OfficialAnswers, ComeAgainForP610) {
  EXPECT_EQ(digest_of_answers("p610"), "05a94386b751f4bb89660bc70544aafe273bd595ebd60043c4a08a66b40a4d31");
}

TEST(OfficialAnswers, ComeAgainForP751) {
  EXPECT_EQ(digest_of_answers("p751"), "62f3f5b74ccfbaf22b0d7faef6e84a950781357c1da4407988aed732569480d2");
}

}  // namespace
}  // namespace esidh::cli
