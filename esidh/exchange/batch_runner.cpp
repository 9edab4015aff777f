#include "esidh/exchange/batch_runner.hpp"

#include <algorithm>

#include "parallel/loop.hpp"

namespace esidh::detail {

BatchRunner::BatchRunner(const protocol::Phase& phase, const Plans& plans, const core::ParameterSet& set,
                         const engine::Operations& operations, engine::FixedBases* fixed, const Codec& codec,
                         const Validator* validator, int threads)
    : phase_(phase),
      codec_(codec),
      together_(operations.field().batch_items()),
      least_in_batch_(plans.least_in_batch),
      workers_(threads) {
  for (Worker& worker : workers_) {
    if (validator != nullptr) worker.validator.emplace(*validator);
    while (worker.parties.size() < together_) worker.parties.emplace_back(set, phase.role);
    worker.single.emplace(plans.single, operations, fixed);
    if (plans.batch) worker.batch.emplace(*plans.batch, operations, fixed, true);
  }
}

void BatchRunner::run_share(Worker& worker, engine::BoundPlan& plan, const Batch& batch, std::size_t first,
                            std::size_t end) const {
  struct Item {
    std::size_t index;
    Party::Loaded party;
  };
  const bool keygen = phase_.kind == protocol::PhaseKind::keygen;
  std::array<std::optional<Item>, fp_asm::max_width> items;
  engine::Run run(plan);
  Validator* const validator = worker.validator ? &*worker.validator : nullptr;
  int ready = 0;
  const auto fail = [&](std::size_t index, const Error& error) {
    worker.failures.push_back({index, error});
    std::ranges::fill(batch.results[index], 0);
  };
  for (std::size_t index = first; index < end; ++index) {
    try {
      const Codec::Peer peer = keygen
                                   ? Codec::Peer()
                                   : codec_.read_peer(protocol::peer_of(phase_.role), batch.peer_keys[index],
                                                      worker.alone, validator, ready);
      Party::Loaded party = worker.parties[ready].load(batch.secrets[index], peer.fraction);
      plan.load(codec_.inputs(party, peer), ready);
      items.at(ready++) = Item{index, std::move(party)};
    } catch (const Error& error) {
      fail(index, error);
    }
  }
  if (ready > 0) plan.run_alone();
  for (run.item = 0; run.item < ready; ++run.item) {
    const std::size_t index = items.at(run.item).value().index;
    const std::span<std::uint8_t> out = batch.results[index];
    try {
      if (!keygen)
        codec_.confirm_peer(protocol::peer_of(phase_.role), batch.peer_keys[index], worker.alone, validator,
                            run);
      keygen ? codec_.write_key(out, run, phase_.role, worker.alone) : codec_.write_shared(out, run);
    } catch (const Error& error) {
      fail(index, error);
    }
  }
}

int BatchRunner::run(parallel::Team& team, std::size_t count, Items<const std::uint8_t> secrets,
                     Items<const std::uint8_t> peer_keys, Items<std::uint8_t> results,
                     std::vector<BatchFailure>& failures) {
  for (Worker& worker : workers_) worker.failures.clear();  // A batch that threw may have left some.
  const std::size_t share =
      std::clamp<std::size_t>((count + workers_.size() - 1) / workers_.size(), 1, together_);
  const int threads =
      parallel::for_each_index(team, (count + share - 1) / share, [&](std::size_t job, int thread) {
        Worker& worker = workers_[thread];
        const Batch batch{secrets, peer_keys, results};
        const std::size_t first = job * share;
        const std::size_t end = std::min(first + share, count);
        if (worker.batch && end - first >= least_in_batch_)
          return run_share(worker, *worker.batch, batch, first, end);
        for (std::size_t index = first; index < end; ++index)
          run_share(worker, worker.single.value(), batch, index, index + 1);
      });
  for (Worker& worker : workers_) {
    failures.insert(failures.end(), worker.failures.begin(), worker.failures.end());
  }
  std::ranges::sort(failures, {}, &BatchFailure::index);
  return threads;
}

}  // namespace esidh::detail
