#include "parallel/machine/stack.hpp"

#include <pthread.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "support/errors.hpp"
#include "support/fork_safe.hpp"
#include "support/text.hpp"

namespace esidh::parallel {
namespace {

struct StackRange {
  std::uintptr_t lowest = 0;
  std::size_t bytes = 0;
};

StackRange own_stack() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* lowest = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(lowest), bytes};
}

std::size_t read_worker_stack() {
  for (const char* name : {"OMP_STACKSIZE", "OMP_STACKSIZE_ALL", "GOMP_STACKSIZE", "KMP_STACKSIZE"}) {
    const char* const value = std::getenv(name);
    if (value == nullptr) continue;
    char* unit = nullptr;
    const std::size_t number = std::strtoull(value, &unit, 10);
    const std::string letter = support::lower_case(support::trimmed(unit));
    const std::size_t power = letter.empty() ? 1 : std::string_view("bkmg").find(letter[0]);
    if (number > 0 && power != std::string_view::npos) return number << (10 * power);
  }
  pthread_attr_t attributes;
  std::size_t bytes = 0;
  pthread_attr_init(&attributes);
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return bytes;
}

}  // namespace

void require_stack(std::size_t needed) {
  thread_local const StackRange stack = own_stack();
  // A coroutine runs on a stack of its own, whose size nobody can tell.
  const std::size_t left = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack.lowest;
  if (left < stack.bytes && left < needed) {
    support::fail_input(
        "this thread has only {} KiB of stack left; give it at least {} KiB more, with `ulimit -s` or its "
        "attributes",
        left >> 10, ((std::max(needed, least_stack) - left) >> 10) + 1);
  }
}

std::size_t worker_stack() {
  return support::once_per_process([] { return read_worker_stack(); });
}

}  // namespace esidh::parallel
