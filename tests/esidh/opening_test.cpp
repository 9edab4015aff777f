// Openings that run on a thread of the library.

#include <gmock/gmock.h>

#include "esidh/esidh.h"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

TEST(Openings, GiveTheirObjectOnceAndKeepCopiesOfTheirTexts) {
  esidh_opening* opening = nullptr;
  std::string name = "p434";
  ASSERT_EQ(esidh_begin_open(&opening, name.c_str(), nullptr), ESIDH_OK);
  name = "p751";
  while (esidh_opening_wait(opening, 1) == 0) {
  }
  void* object = nullptr;
  ASSERT_EQ(esidh_opening_take(&object, opening), ESIDH_OK);
  auto* context = static_cast<esidh_context*>(object);
  EXPECT_EQ(esidh_opening_take(&object, opening), ESIDH_BAD_INPUT);
  EXPECT_EQ(object, nullptr);
  esidh_opening_close(opening);
  EXPECT_EQ(esidh_public_key_size(context, ESIDH_BOB), 330);
  esidh_close(context);
}

TEST(Openings, HandTheirErrorToTheThreadThatTakesThem) {
  esidh_opening* opening = nullptr;
  void* object = nullptr;
  ASSERT_EQ(esidh_torsion_begin_open(&opening, "435", nullptr), ESIDH_OK);
  EXPECT_EQ(esidh_opening_take(&object, opening), ESIDH_REFUSED);
  EXPECT_THAT(esidh_last_error(), testing::HasSubstr("composite"));
  esidh_opening_close(opening);

  ASSERT_EQ(esidh_isogeny_maker_begin_open(&opening, "431", nullptr, nullptr), ESIDH_OK);
  EXPECT_EQ(esidh_opening_take(&object, opening), ESIDH_BAD_INPUT);
  EXPECT_THAT(esidh_last_error(), testing::HasSubstr("'degree' is null"));
  esidh_opening_close(opening);
  EXPECT_EQ(esidh_begin_open(nullptr, "p434", nullptr), ESIDH_BAD_INPUT);
  EXPECT_EQ(esidh_opening_take(&object, nullptr), ESIDH_BAD_INPUT);

  // The sanitizers would report an object that is closed too early, or never.
  ASSERT_EQ(esidh_isogeny_maker_begin_open(&opening, "431", "16", "cores=1"), ESIDH_OK);
  esidh_opening_close(opening);
}

}  // namespace
}  // namespace esidh::test
