#include <gmock/gmock.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "core/fp_asm/backends.hpp"
#include "esidh/context.hpp"

namespace {

bool refuses_code = false;
int requests_for_code = 0;
int requests_for_both = 0;

}  // namespace

/// Stands in for the C library's, as a system that may forbid executable memory.
extern "C" int protect(void* address, std::size_t size, int rights) noexcept asm("mprotect");
extern "C" int protect(void* address, std::size_t size, int rights) noexcept {
  if ((rights & PROT_EXEC) != 0) {
    ++requests_for_code;
    requests_for_both += (rights & PROT_WRITE) != 0 ? 1 : 0;
    errno = EACCES;
    if (refuses_code) return -1;
  }
  return static_cast<int>(syscall(SYS_mprotect, address, size, rights));
}

namespace esidh {
namespace {

TEST(GeneratedCode, IsNeverWritableAndGivesWayWhereTheSystemRefusesIt) {
  if (fp_asm::scalar_backend() == Backend::portable) GTEST_SKIP() << "this CPU runs no generated code";
  const Secret secret = Secret::parse_var("12345");
  Context generated(Parameters::load("p751"), {.cores = 1});
  EXPECT_NE(generated.options().backend, Backend::portable);
  EXPECT_GT(requests_for_code, 0);
  EXPECT_EQ(requests_for_both, 0);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);)
    EXPECT_THAT(line, ::testing::Not(::testing::HasSubstr(" rwx")));

  refuses_code = true;
  Context refused(Parameters::load("p751"), {.cores = 1});
  EXPECT_NO_THROW(generated.validate(Role::bob, generated.keygen(Role::bob, secret)));
  const Bytes secrets(8, 7);
  Bytes keys(8 * generated.public_key_size(Role::bob));
  EXPECT_THAT(generated.keygen_batch(Role::bob, 8, secrets, keys), ::testing::IsEmpty());
  refuses_code = false;
  EXPECT_TRUE(
      std::ranges::equal(std::span(keys).last(keys.size() / 8), refused.keygen(Role::bob, Secret(Bytes{7}))));
  EXPECT_EQ(refused.options().backend, Backend::portable);
  EXPECT_THAT(refused.notices(), ::testing::ElementsAre(::testing::HasSubstr("executable memory")));
  EXPECT_EQ(refused.keygen(Role::bob, secret), generated.keygen(Role::bob, secret));
}

}  // namespace
}  // namespace esidh
