#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "bench/measure/runner.hpp"
#include "bench/peers/implementation.hpp"

namespace esidh::bench {

/// What a set's contestants get in one round, and what they must give.
struct ExchangeQuestion {
  Secret alice;
  Secret bob;
  PerPhase<Bytes> answers;
};

/// Sets the questions for one parameter set. Its contestants all get the same secrets, and must give the
/// bytes of an untimed context on one core.
class ExchangeExaminer {
 public:
  explicit ExchangeExaminer(Context reference) : reference_(std::move(reference)) {}

  /// Draws Bob's secret from the narrower range that peers take.
  void suit_peers();
  /// The next questions get fresh secrets.
  void renew() { questions_.clear(); }
  /// The first `count` questions of this round, end to end.
  ExchangeQuestion ask(std::size_t count);
  Context& reference() { return reference_; }

 private:
  Context reference_;
  std::optional<int> bob_secret_bits_;
  std::vector<ExchangeQuestion> questions_;
};

/// Runs an implementation on the examiner's questions. Of the contestant, it needs the batch and, for a peer,
/// how its outputs can be checked.
std::unique_ptr<Runner> exchange_runner(std::unique_ptr<Implementation> implementation,
                                        std::shared_ptr<ExchangeExaminer> examiner,
                                        const Contestant& contestant);

/// The options of a context that checks these schedules: one core, no lanes, and another schedule.
Options reference_options(const std::vector<Schedule>& measured);

}  // namespace esidh::bench
