#include "support/fork_safe.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <future>
#include <stdexcept>
#include <thread>
#include <vector>

namespace esidh::support {
namespace {

void on_threads(int count, const auto& body) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int index = 0; index < count; ++index) threads.emplace_back(body, index);
}

TEST(Lazy, IsMadeOnceForAllThreads) {
  const Lazy<int> lazy;
  std::atomic<int> made = 0;
  const auto make = [&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return ++made;
  };
  on_threads(8, [&](int /*index*/) { EXPECT_EQ(lazy.get(make), 1); });
  EXPECT_EQ(made, 1);
}

TEST(Lazy, IsMadeAgainAfterAFailure) {
  const Lazy<int> lazy;
  EXPECT_THROW(lazy.get([]() -> int { throw std::runtime_error("no memory"); }), std::runtime_error);
  EXPECT_EQ(lazy.get([] { return 2; }), 2);
}

TEST(Fork, LetsTheChildMakeALazyValueThatAnotherThreadWasMaking) {
  const Lazy<int> lazy;
  std::promise<void> begun;
  std::promise<void> forked;
  const std::jthread maker([&] {
    lazy.get([&] {
      begun.set_value();
      forked.get_future().wait();
      return 1;
    });
  });
  begun.get_future().wait();
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(lazy.get([] { return 2; }));
  }
  forked.set_value();
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 2) << status;
  EXPECT_EQ(lazy.get([] { return 3; }), 1);
}

TEST(KeptList, LosesNothingThatThreadsAddAtOnce) {
  static constinit KeptList<int> list;
  constexpr int each = 1000;
  on_threads(4, [](int index) {
    for (int item = index * each; item < (index + 1) * each; ++item) list.add(item);
  });
  for (int item = -1; item < 4 * each; ++item)
    EXPECT_EQ(list.find([&](int kept) { return kept == item; }) != nullptr, item >= 0) << item;
}

}  // namespace
}  // namespace esidh::support
