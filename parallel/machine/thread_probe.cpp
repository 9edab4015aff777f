#include "parallel/machine/thread_probe.hpp"

#include <pthread.h>
#include <sys/mman.h>

#include <mutex>

#include "parallel/machine/stack.hpp"

namespace esidh::parallel {
namespace {

/// A thread that does nothing but exist until a gate opens. Its stack is mapped here, because the C library
/// would keep one of its own, and so use up the very memory that is asked about.
class TrialThread {
 public:
  TrialThread() = default;
  TrialThread(const TrialThread&) = delete;
  TrialThread& operator=(const TrialThread&) = delete;
  ~TrialThread() {
    if (started_) pthread_join(thread_, nullptr);
    if (stack_ != MAP_FAILED) munmap(stack_, bytes_);
  }

  bool start(std::mutex& gate) {
    stack_ = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (stack_ == MAP_FAILED) return false;
    const auto wait = [](void* closed) -> void* {
      const std::lock_guard passing(*static_cast<std::mutex*>(closed));
      return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    started_ = pthread_attr_setstack(&attributes, stack_, bytes_) == 0 &&
               pthread_create(&thread_, &attributes, wait, &gate) == 0;
    pthread_attr_destroy(&attributes);
    return started_;
  }

 private:
  std::size_t bytes_ = worker_stack();
  void* stack_ = MAP_FAILED;
  pthread_t thread_{};
  bool started_ = false;
};

/// Starts up to `count` threads, and counts them. The innermost call lets them all end.
int start_trials(int count, std::unique_lock<std::mutex>& closed) {
  TrialThread trial;
  if (count > 0 && trial.start(*closed.mutex())) return 1 + start_trials(count - 1, closed);
  closed.unlock();
  return 0;
}

}  // namespace

int startable_threads(int wanted) {
  // Twice as many are tried: a thread that has ended counts against its user's limit for a moment longer, and
  // the runtime needs some memory besides the stacks.
  std::mutex gate;
  std::unique_lock closed(gate);
  return start_trials(2 * wanted, closed) / 2;
}

}  // namespace esidh::parallel
