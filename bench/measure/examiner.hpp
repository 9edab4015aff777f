#pragma once

#include <memory>
#include <vector>

#include "bench/measure/request.hpp"
#include "bench/measure/runner.hpp"
#include "bench/peers/peer.hpp"

namespace esidh::bench {

/// All that is particular to one job on one set or chain. In each round it gives every contestant the same
/// fresh inputs, and judges the outputs by untimed code on one core. Every call throws Error.
class Examiner {
 public:
  virtual ~Examiner() = default;

  /// Opens this library for the job.
  [[nodiscard]] virtual std::unique_ptr<Implementation> open_ours(const Contestant& who,
                                                                  const Options& options,
                                                                  const Workbench& workbench) const = 0;
  /// Notes in `who` how a peer's work differs from ours, and keeps later inputs to those that it takes.
  virtual void meet(Implementation& /*peer*/, Contestant& /*who*/) {}

  /// Begins a round.
  virtual void renew() = 0;
  /// Gives the round's call for each part, with outputs of the right sizes. It may run the contestant's code.
  virtual std::vector<Call> ask(const Contestant& who, Implementation& code) = 0;
  /// By default, the outputs must be those of the call that was asked.
  virtual bool accepts(const Contestant& /*who*/, std::size_t /*part*/, const Call& asked,
                       const std::vector<Bytes>& outputs) {
    return outputs == asked.outputs;
  }
};

/// Answering is slow, so a long batch repeats its questions. Their number is odd and above any width, so no
/// two lanes of a group, and no lane of two groups in a row, have the same one.
inline constexpr std::size_t most_questions = 9;

/// The runner of every job that has an examiner, for our code and for peers alike.
std::unique_ptr<Runner> examined_runner(std::unique_ptr<Implementation> code,
                                        std::shared_ptr<Examiner> examiner, const Contestant& who);

/// The options of the code that checks these schedules: one core, no lanes, and another schedule.
Options reference_options(const std::vector<Schedule>& measured);

// Each job has a file of its name. A trial tells whether a peer's code is for that set.

std::shared_ptr<Examiner> exchange_examiner(const Parameters& set, const Options& reference);
bool passes_exchange_trial(const Parameters& set, Implementation& peer);
/// Peers take a secret of Bob's below 2^floor(log2 of his degree). This is that exponent.
int peer_bob_secret_bits(const Parameters& set);

std::shared_ptr<Examiner> kem_examiner(const Parameters& set, const Options& reference);
bool passes_kem_trial(const Parameters& set, Implementation& peer);

std::shared_ptr<Examiner> chain_examiner(const ChainRequest& chain, std::shared_ptr<const core::Field> field,
                                         const Options& reference);
/// Batches of the chains that one of the other two examiners asks for.
std::shared_ptr<Examiner> chain_batch_examiner(const protocol::ChainSetting& chain,
                                               std::shared_ptr<Examiner> single);
std::shared_ptr<Examiner> product_examiner(const protocol::ChainSetting& chain,
                                           std::shared_ptr<const core::Field> field,
                                           const Options& reference);

}  // namespace esidh::bench
