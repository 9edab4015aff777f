#include <gmock/gmock.h>
#include <omp.h>

#include <thread>

#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

using ::testing::HasSubstr;

class CApi : public ::testing::Test {
 protected:
  void SetUp() override { open_for(1); }
  void TearDown() override { esidh_close(context_); }

  void open_for(int cores) {
    esidh_close(context_);
    const std::string options = "variant=crt oversubscribe=1 cores=" + std::to_string(cores);
    ASSERT_EQ(esidh_open(&context_, "p443", options.c_str()), 0) << esidh_last_error();
  }

  int keygen(int role, const Bytes& secret) {
    return esidh_keygen(context_, role, secret.data(), secret.size(), key_.data(), key_.size());
  }
  int derive(int role, const Bytes& secret, const Bytes& peer_key) {
    return esidh_derive(context_, role, secret.data(), secret.size(), peer_key.data(), peer_key.size(),
                        shared_.data(), shared_.size());
  }

  esidh_context* context_ = nullptr;
  Answers answers_ = builtin_answers("p443");
  Bytes key_ = Bytes(336);
  Bytes shared_ = Bytes(112);
};

/// The error's text if the call returned `expected`.
std::string error_after(int code, int expected = ESIDH_BAD_INPUT) {
  return code == expected ? esidh_last_error() : "code " + std::to_string(code);
}

TEST_F(CApi, GivesTheKnownAnswers) {
  open_for(2);
  EXPECT_EQ(esidh_public_key_size(context_, ESIDH_ALICE), key_.size());
  EXPECT_EQ(esidh_shared_size(context_), shared_.size());
  EXPECT_EQ(esidh_threads_used(context_), 0);
  for (const auto& [alice, bob, shared] : answers_.agreements) {
    for (const int role : {ESIDH_ALICE, ESIDH_BOB}) {
      const KnownKey& own = answers_.keys[role == ESIDH_ALICE ? alice : bob];
      const KnownKey& peer = answers_.keys[role == ESIDH_ALICE ? bob : alice];
      ASSERT_EQ(keygen(role, own.secret), ESIDH_OK);
      EXPECT_EQ(key_, own.public_key);
      EXPECT_EQ(esidh_validate(context_, role, key_.data(), key_.size()), ESIDH_OK);
      shared_.assign(shared_.size(), 0);
      ASSERT_EQ(derive(role, own.secret, peer.public_key), ESIDH_OK);
      EXPECT_EQ(shared_, shared);
    }
  }
  EXPECT_EQ(esidh_threads_used(context_), 2);
}

TEST_F(CApi, DrawsDifferentUsableSecrets) {
  ASSERT_EQ(esidh_secret_size(context_, ESIDH_BOB), 28);
  Bytes first(28), second(28);
  ASSERT_EQ(esidh_random_secret(context_, ESIDH_BOB, first.data(), 28), ESIDH_OK);
  ASSERT_EQ(esidh_random_secret(context_, ESIDH_BOB, second.data(), 28), ESIDH_OK);
  EXPECT_NE(first, second);
  EXPECT_EQ(keygen(ESIDH_BOB, first), ESIDH_OK);
}

TEST_F(CApi, LeavesNoContextAfterAFailedOpen) {
  const auto open = [&](const char* params, const char* options) {
    esidh_context* out = context_;
    const int code = esidh_open(&out, params, options);
    EXPECT_EQ(out, nullptr);
    return code;
  };
  EXPECT_THAT(error_after(open("p999", nullptr)), HasSubstr("p999"));
  EXPECT_THAT(error_after(open("p434", "speed=11")), HasSubstr("speed"));
  EXPECT_THAT(error_after(open("p434", "variant=crt")), HasSubstr("crt"));
  EXPECT_THAT(error_after(open(nullptr, nullptr)), HasSubstr("'params' is null"));
  EXPECT_THAT(error_after(open(data_path("params/broken/bob_q_long.json").c_str(), ""), ESIDH_REFUSED),
              HasSubstr("bob"));
}

TEST_F(CApi, NamesEachNullPointer) {
  const std::uint8_t one = 1;
  std::uint8_t* key = key_.data();
  std::uint8_t* out = shared_.data();
  const auto null = [](const std::string& name) { return HasSubstr("'" + name + "' is null"); };
  EXPECT_THAT(error_after(esidh_open(nullptr, "p434", nullptr)), null("out"));
  EXPECT_THAT(error_after(esidh_keygen(nullptr, 0, &one, 1, key, 336)), null("context"));
  EXPECT_THAT(error_after(esidh_keygen(context_, 0, nullptr, 1, key, 336)), null("secret"));
  EXPECT_THAT(error_after(esidh_keygen(context_, 0, &one, 1, nullptr, 336)), null("public_key"));
  EXPECT_THAT(error_after(esidh_derive(nullptr, 0, &one, 1, key, 336, out, 112)), null("context"));
  EXPECT_THAT(error_after(esidh_derive(context_, 0, nullptr, 1, key, 336, out, 112)), null("secret"));
  EXPECT_THAT(error_after(esidh_derive(context_, 0, &one, 1, nullptr, 336, out, 112)), null("peer_key"));
  EXPECT_THAT(error_after(esidh_derive(context_, 0, &one, 1, key, 336, nullptr, 112)), null("shared"));
  EXPECT_THAT(error_after(esidh_validate(nullptr, 0, key, 336)), null("context"));
  EXPECT_THAT(error_after(esidh_validate(context_, 0, nullptr, 336)), null("public_key"));
  EXPECT_THAT(error_after(esidh_random_secret(nullptr, 0, out, 27)), null("context"));
  EXPECT_THAT(error_after(esidh_random_secret(context_, 0, nullptr, 27)), null("secret"));
  EXPECT_EQ(esidh_secret_size(nullptr, 0), 0);
  EXPECT_EQ(esidh_public_key_size(nullptr, 0), 0);
  EXPECT_EQ(esidh_shared_size(nullptr), 0);
  EXPECT_EQ(esidh_threads_used(nullptr), 0);
  EXPECT_EQ(esidh_notices(nullptr), nullptr);
  esidh_close(nullptr);
}

TEST_F(CApi, RejectsAnUnknownRole) {
  for (const int role : {-1, 2}) {
    const auto named = HasSubstr(std::to_string(role) + " is not a role");
    EXPECT_THAT(error_after(keygen(role, {1})), named);
    EXPECT_THAT(error_after(derive(role, {1}, key_)), named);
    EXPECT_THAT(error_after(esidh_validate(context_, role, key_.data(), key_.size())), named);
    EXPECT_THAT(error_after(esidh_random_secret(context_, role, key_.data(), 28)), named);
    EXPECT_EQ(esidh_secret_size(context_, role), 0);
    EXPECT_EQ(esidh_public_key_size(context_, role), 0);
  }
}

TEST_F(CApi, WritesNothingToABufferOfTheWrongSize) {
  key_.assign(335, 7);
  shared_.assign(113, 7);
  EXPECT_THAT(error_after(keygen(ESIDH_ALICE, {1})), HasSubstr("336"));
  EXPECT_THAT(error_after(derive(ESIDH_BOB, {1}, answers_.keys[0].public_key)), HasSubstr("112"));
  EXPECT_THAT(error_after(esidh_random_secret(context_, ESIDH_BOB, key_.data(), 27)), HasSubstr("28"));
  EXPECT_EQ(key_, Bytes(335, 7));
  EXPECT_EQ(shared_, Bytes(113, 7));
}

TEST_F(CApi, TellsABadKeyFromBadUsage) {
  EXPECT_EQ(derive(ESIDH_BOB, {1}, Bytes(336, 0xff)), ESIDH_REFUSED);
  EXPECT_EQ(esidh_validate(context_, ESIDH_BOB, answers_.keys[0].public_key.data(), 336), ESIDH_REFUSED);
  EXPECT_THAT(error_after(keygen(ESIDH_ALICE, Bytes(28, 0xff))), HasSubstr("secret"));
}

TEST_F(CApi, KeepsAnErrorForEachThread) {
  ASSERT_EQ(keygen(5, {1}), ESIDH_BAD_INPUT);
  std::thread([] {
    EXPECT_STREQ(esidh_last_error(), "");
    EXPECT_EQ(esidh_shared_size(nullptr), 0);
    EXPECT_THAT(esidh_last_error(), HasSubstr("null"));
  }).join();
  EXPECT_THAT(esidh_last_error(), HasSubstr("5 is not a role"));
}

TEST_F(CApi, GivesANoticeOfASmallerTeam) {
  open_for(2);
  const int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(1);
#pragma omp parallel num_threads(2)
#pragma omp single
  EXPECT_EQ(keygen(ESIDH_ALICE, answers_.keys[0].secret), ESIDH_OK);
  omp_set_max_active_levels(levels);
  EXPECT_EQ(key_, answers_.keys[0].public_key);
  EXPECT_EQ(esidh_threads_used(context_), 1);
  EXPECT_THAT(esidh_notices(context_), ::testing::ContainsRegex("smaller than.*\n$"));
}

TEST(CApiOnOneCore, HasNoNotices) {
  esidh_context* context = nullptr;
  ASSERT_EQ(esidh_open(&context, "p434", "cores=1 backend=portable"), ESIDH_OK);
  EXPECT_STREQ(esidh_notices(context), "");
  esidh_close(context);
}

}  // namespace
}  // namespace esidh::test
