#include "esidh/exchange/batch_runner.hpp"

#include <algorithm>

#include "parallel/loop.hpp"

namespace esidh::detail {

BatchRunner::BatchRunner(const protocol::Phase& phase, const strategies::Plan& serial_plan,
                         const core::ParameterSet& set, const engine::Operations& operations,
                         engine::FixedBases* fixed, const Codec& codec, const Validator* validator,
                         int threads)
    : phase_(phase), codec_(codec), together_(operations.field().form().width()), workers_(threads) {
  for (Worker& worker : workers_) {
    if (validator != nullptr) worker.validator.emplace(*validator);
    while (worker.plans.size() < together_) {
      worker.parties.emplace_back(set, phase.role);
      worker.plans.emplace_back(serial_plan, operations, fixed);
    }
  }
}

void BatchRunner::run_share(Worker& worker, const Batch& batch, std::size_t first, std::size_t end) const {
  struct Item {
    std::size_t index;
    Party::Loaded party;
    engine::Run run;
  };
  const bool keygen = phase_.kind == protocol::PhaseKind::keygen;
  std::array<std::optional<Item>, fp_asm::max_width> items;
  std::array<const engine::BoundPlan*, fp_asm::max_width> plans{};
  Validator* const validator = worker.validator ? &*worker.validator : nullptr;
  std::size_t ready = 0;
  const auto fail = [&](std::size_t index, const Error& error) {
    worker.failures.push_back({index, error});
    std::ranges::fill(batch.results[index], 0);
  };
  for (std::size_t index = first; index < end; ++index) {
    try {
      const Codec::Peer peer = keygen ? Codec::Peer()
                                      : codec_.read_peer(protocol::peer_of(phase_.role),
                                                         batch.peer_keys[index], worker.alone, validator);
      Party::Loaded party = worker.parties[ready].load(batch.secrets[index], peer.fraction);
      engine::Run run(worker.plans[ready], codec_.inputs(party, peer));
      plans.at(ready) = &run.plan();
      items.at(ready++) = Item{index, std::move(party), std::move(run)};
    } catch (const Error& error) {
      fail(index, error);
    }
  }
  if (ready > 0) engine::BoundPlan::run_together(std::span(plans).first(ready));
  for (const std::optional<Item>& item : items) {
    if (!item) break;
    const std::span<std::uint8_t> out = batch.results[item->index];
    try {
      keygen ? codec_.write_key(out, item->run, phase_.role, worker.alone)
             : codec_.write_shared(out, item->run);
    } catch (const Error& error) {
      fail(item->index, error);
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
        run_share(workers_[thread], {secrets, peer_keys, results}, job * share,
                  std::min((job + 1) * share, count));
      });
  for (Worker& worker : workers_) {
    failures.insert(failures.end(), worker.failures.begin(), worker.failures.end());
  }
  std::ranges::sort(failures, {}, &BatchFailure::index);
  return threads;
}

}  // namespace esidh::detail
