#include "support/boundary.hpp"

#include <gmock/gmock.h>

#include <system_error>

namespace esidh::support {
namespace {

template <class Thrown>
Error error_for(const Thrown& thrown) {
  try {
    throw thrown;
  } catch (...) {
    return current_error();
  }
}

TEST(Boundary, AnInternalFaultIsNotCalledBadInput) {
  const Error fault = error_for(std::logic_error("a plan has a race"));
  EXPECT_EQ(fault.kind(), Error::Kind::internal);
  EXPECT_THAT(fault.what(),
              testing::MatchesRegex("an internal fault.*a plan has a race; please report it.*"));
  EXPECT_EQ(error_for(7).kind(), Error::Kind::internal);
}

TEST(Boundary, ErrorsStayAndWhatTheSystemRefusesIsBadInput) {
  const Error kept = error_for(Error(Error::Kind::refused, "no"));
  EXPECT_EQ(kept.kind(), Error::Kind::refused);
  EXPECT_STREQ(kept.what(), "no");
  EXPECT_EQ(error_for(std::bad_alloc()).kind(), Error::Kind::bad_input);
  EXPECT_EQ(error_for(std::system_error(EMFILE, std::generic_category())).kind(), Error::Kind::bad_input);
}

}  // namespace
}  // namespace esidh::support
