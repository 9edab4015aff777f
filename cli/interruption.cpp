#include "cli/interruption.hpp"

#include <atomic>
#include <csignal>

namespace esidh::cli {
namespace {

std::atomic<int> pending_signal = 0;

void note(int number) { pending_signal = number; }

void set_handlers(void (*handler)(int)) {
  for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, handler));
  // Under nohup, the loss of the terminal must not end the work.
  if (std::signal(SIGHUP, handler) == SIG_IGN) static_cast<void>(std::signal(SIGHUP, SIG_IGN));
}

}  // namespace

void defer_interruption() { set_handlers(note); }

bool interrupted() { return pending_signal != 0; }

void resume_interruption() {
  set_handlers(SIG_DFL);
  if (interrupted()) static_cast<void>(std::raise(pending_signal));
}

}  // namespace esidh::cli
