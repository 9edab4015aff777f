#pragma once

#include <cstddef>

#include "bench/results/results.hpp"
#include "esidh/context.hpp"

namespace esidh::bench {

/// One contestant at work on its job. Only run() is timed, and only it is called from other threads.
class Runner {
 public:
  virtual ~Runner() = default;

  /// Takes the inputs of this round, and forgets its earlier outputs.
  virtual void prepare() {}
  /// Computes one part of the job from those inputs. No part needs another's output.
  virtual void run(std::size_t part) = 0;
  /// Whether the last run of that part gave the right output.
  virtual bool is_right(std::size_t /*part*/) { return true; }

  /// The jobs that one run does.
  [[nodiscard]] virtual std::size_t items() const { return 1; }
  /// Gives null for a peer, and for a job that has none.
  [[nodiscard]] virtual const Context* context() const { return nullptr; }
  /// Gives the threads of the last run, or 0 where that cannot be known.
  [[nodiscard]] virtual int threads_used() const {
    return context() == nullptr ? 0 : context()->threads_used();
  }
};

[[noreturn]] void refuse_output(const Contestant& contestant, std::size_t part);
/// Throws Error unless the output of that part is right.
void require_right(Runner& runner, const Contestant& contestant, std::size_t part);

/// The nanoseconds that one run of a part takes, for each of its items. `thread` is the caller's number in
/// its team, which decides whether it is slowed on purpose.
double time_part(Runner& runner, std::size_t part, int thread = 0);

}  // namespace esidh::bench
