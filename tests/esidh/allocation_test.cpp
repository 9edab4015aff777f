#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/esidh/support.hpp"

namespace {

std::atomic<long> allocations = 0;
std::atomic<bool> fails_next = false;

void* counted(std::size_t size, std::size_t alignment) {
  ++allocations;
  if (fails_next.exchange(false)) throw std::bad_alloc();
  void* block = nullptr;
  if (posix_memalign(&block, std::max(alignment, alignof(std::max_align_t)), size) != 0)
    throw std::bad_alloc();
  return block;
}

}  // namespace

// The array and nothrow forms call these. Clang 14 would hide the sized ones from the C++ library.
#pragma GCC visibility push(default)
void* operator new(std::size_t size) { return counted(size, 1); }
void* operator new(std::size_t size, std::align_val_t to) {
  return counted(size, static_cast<std::size_t>(to));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }
void operator delete(void* block, std::align_val_t) noexcept { std::free(block); }
void operator delete(void* block, std::size_t, std::align_val_t) noexcept { std::free(block); }
#pragma GCC visibility pop

namespace esidh::test {
namespace {

/// GMP does not go through operator new.
struct CountedGmp {
  CountedGmp() {
    mp_set_memory_functions(
        [](std::size_t size) {
          ++allocations;
          return std::malloc(size);
        },
        [](void* block, std::size_t /*before*/, std::size_t size) {
          ++allocations;
          return std::realloc(block, size);
        },
        nullptr);
  }
  CountedGmp(const CountedGmp&) = delete;
  CountedGmp& operator=(const CountedGmp&) = delete;
  ~CountedGmp() { mp_set_memory_functions(nullptr, nullptr, nullptr); }
};

void expect_no_allocation(const std::string& set, const Options& options) {
  const CountedGmp counted_gmp;
  const Answers answers = builtin_answers(set);
  const Parameters parameters = Parameters::load(set);
  const long before_opening = allocations;
  Context context(parameters, options);
  ASSERT_GT(allocations, before_opening) << "the counter does not see inside the library";

  const auto& [alice, bob, expected] = answers.agreements.back();
  for (const auto& [own, peer] : {std::pair(alice, bob), std::pair(bob, alice)}) {
    const KnownKey& key = answers.keys[own];
    Bytes public_key(key.public_key.size());
    Bytes shared(expected.size());
    Bytes answer = public_key, shared_by_answer = shared;
    const long before = allocations;
    context.keygen(key.owner, key.secret, public_key);
    context.derive(key.owner, key.secret, answers.keys[peer].public_key, shared);
    context.respond(key.owner, key.secret, answers.keys[peer].public_key, answer, shared_by_answer);
    EXPECT_EQ(allocations - before, 0) << to_string(key.owner) << " on " << options.cores << " cores";
    EXPECT_EQ(public_key, key.public_key);
    EXPECT_EQ(shared, expected);
    EXPECT_EQ(answer, key.public_key);
    EXPECT_EQ(shared_by_answer, expected);
  }
}

TEST(Allocation, NoneInKeygenDeriveOrRespondOnSpans) {
  for (const Schedule schedule :
       {Schedule::graph, Schedule::static_graph, Schedule::per_curve, Schedule::fork_join}) {
    for (const int threads : {1, 3}) {
      expect_no_allocation("p434", team_of(threads, Variant::sidh, schedule, Backend::portable));
      for (const Variant variant : {Variant::naive, Variant::parallel, Variant::crt}) {
        expect_no_allocation("p443", team_of(threads, variant, schedule));
      }
    }
  }
}

TEST(Allocation, NoneInTheValidationOfAnyKindOfKey) {
  for (const char* set : {"p610", "p765", "bsidh-p247"}) expect_no_allocation(set, team_of(2));
}

TEST(Allocation, AFailureLeavesTheLibraryAsAnError) {
  const Torsion torsion("431", "16");
  const Bytes a{6, 0, 0, 0};
  const auto starved = [](const auto& call) {
    return [&] {
      fails_next = true;
      static_cast<void>(call());
    };
  };
  using enum Error::Kind;
  EXPECT_TRUE(fails_with(bad_input, "out of memory", starved([&] { return torsion.basis_var(a); })));
  EXPECT_TRUE(fails_with(bad_input, "out of memory", starved([] { return Parameters::load("p434"); })));
  EXPECT_TRUE(fails_with(bad_input, "out of memory", starved([] { return IsogenyMaker("431", "16"); })));
  EXPECT_TRUE(fails_with(bad_input, "out of memory", starved([] { return IsogenyChain("431", "16", 0); })));
}

}  // namespace
}  // namespace esidh::test
