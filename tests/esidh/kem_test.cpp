// The calls of the KEM. tests/cli/test_kem.py compares its bytes with a model and with SIKE's known answers.

#include <gmock/gmock.h>

#include <memory>

#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

TEST(Kem, HasTheSizesOfSikesSpecification) {
  EXPECT_EQ(Kem::sizes_for(Parameters::load("p434")), (Kem::Sizes{330, 374, 346, 16}));
  EXPECT_EQ(Kem::sizes_for(Parameters::load("p503")), (Kem::Sizes{378, 434, 402, 24}));
  EXPECT_EQ(Kem::sizes_for(Parameters::load("p610")), (Kem::Sizes{462, 524, 486, 24}));
  EXPECT_EQ(Kem::sizes_for(Parameters::load("p751")), (Kem::Sizes{564, 644, 596, 32}));
}

TEST(Kem, TheCCallsMatchTheClassAndCheckTheirBuffers) {
  esidh_context* c = nullptr;
  ASSERT_EQ(esidh_open(&c, "p434", "cores=1"), ESIDH_OK);
  const std::unique_ptr<esidh_context, decltype(&esidh_close)> closer(c, esidh_close);
  Bytes pk(esidh_kem_public_key_size(c)), sk(esidh_kem_secret_key_size(c));
  Bytes ct(esidh_kem_ciphertext_size(c)), sent(esidh_kem_shared_size(c)), received(sent);
  ASSERT_EQ((Kem::Sizes{pk.size(), sk.size(), ct.size(), sent.size()}), (Kem::Sizes{330, 374, 346, 16}));
  ASSERT_EQ(esidh_kem_keygen(c, pk.data(), 330, sk.data(), 374), ESIDH_OK);
  ASSERT_EQ(esidh_kem_encaps(c, pk.data(), 330, ct.data(), 346, sent.data(), 16), ESIDH_OK);
  ASSERT_EQ(esidh_kem_decaps(c, sk.data(), 374, ct.data(), 346, received.data(), 16), ESIDH_OK);
  EXPECT_EQ(received, sent);
  Context context(Parameters::load("p434"), team_of(1));
  EXPECT_THAT(sent, ::testing::ElementsAreArray(Kem(context).decapsulate(sk, ct).bytes()));

  EXPECT_EQ(esidh_kem_keygen(c, pk.data(), 330, sk.data(), 373), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_kem_keygen(nullptr, pk.data(), 330, sk.data(), 374), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_kem_encaps(c, pk.data(), 330, nullptr, 346, sent.data(), 16), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_kem_encaps(c, pk.data(), 329, ct.data(), 346, sent.data(), 16), ESIDH_REFUSED);
  EXPECT_EQ(esidh_kem_decaps(c, sk.data(), 0, ct.data(), 346, sent.data(), 16), ESIDH_REFUSED);
  EXPECT_EQ(esidh_kem_decaps(c, sk.data(), 374, ct.data(), 345, sent.data(), 16), ESIDH_REFUSED);
  EXPECT_EQ(esidh_kem_shared_size(nullptr), 0);

  EXPECT_EQ(esidh_kem_validate_secret_key(c, sk.data(), 374), ESIDH_OK);
  sk[16] ^= 1;
  EXPECT_EQ(esidh_kem_validate_secret_key(c, sk.data(), 374), ESIDH_REFUSED);
  sk[43] = 0xff;  // Bob's secret is then above his degree, which must not pass for a false ciphertext.
  EXPECT_EQ(esidh_kem_decaps(c, sk.data(), 374, ct.data(), 346, sent.data(), 16), ESIDH_BAD_INPUT);
}

}  // namespace
}  // namespace esidh::test
