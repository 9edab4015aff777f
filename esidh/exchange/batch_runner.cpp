#include "esidh/exchange/batch_runner.hpp"

#include <algorithm>

#include "core/fp_asm/batch_layout.hpp"
#include "parallel/loop.hpp"

namespace esidh::detail {

BatchRunner::BatchRunner(const protocol::Phase& phase, const Plans& plans, const core::ParameterSet& set,
                         const engine::Operations& operations, engine::FixedBases* fixed, const Codec& codec,
                         const Validator* validator, int threads)
    : phase_(phase),
      codec_(codec),
      together_(plans.unpacked ? plans.for_several->field().batch_items() : 1),
      workers_(threads) {
  for (Worker& worker : workers_) {
    if (validator != nullptr) worker.validator.emplace(*validator);
    while (worker.parties.size() < together_) worker.parties.emplace_back(set, phase.role);
    worker.single.emplace(plans.single, operations, fixed);
    if (!plans.unpacked) continue;
    while (std::ssize(worker.copies) < operations.full_pack())
      worker.copies.emplace_back(*plans.unpacked, *plans.for_several, fixed);
    worker.batch.emplace(*plans.unpacked, *plans.for_several, fixed, /*is_batch=*/true);
  }
}

void BatchRunner::run_share(Worker& worker, const Batch& batch, std::size_t first, std::size_t end) const {
  if (worker.batch && fp_asm::fills_batch(end - first, together_))
    return run_group(worker, std::array{&*worker.batch}, batch, first, end);
  std::array<engine::BoundPlan*, fp_asm::max_width> copies{};
  std::ranges::transform(worker.copies, copies.begin(), [](engine::BoundPlan& copy) { return &copy; });
  for (std::size_t size = 0; (size = std::min(end - first, worker.copies.size())) > 1; first += size)
    run_group(worker, std::span(copies).first(size), batch, first, first + size);
  if (first < end) run_group(worker, std::array{&worker.single.value()}, batch, first, end);
}

void BatchRunner::run_group(Worker& worker, std::span<engine::BoundPlan* const> plans, const Batch& batch,
                            std::size_t first, std::size_t end) const {
  struct Item {
    std::size_t index;
    Party::Loaded party;
  };
  const bool keygen = phase_.kind == protocol::PhaseKind::keygen;
  const Role peer_role = protocol::peer_of(phase_.role);
  const auto count = static_cast<int>(plans.size());
  std::array<std::optional<Item>, fp_asm::max_width> items;
  std::array<std::optional<engine::Run>, fp_asm::max_width> runs;
  for (int i = 0; i < count; ++i) runs.at(i).emplace(*plans[i]);
  Validator* const validator = worker.validator ? &*worker.validator : nullptr;
  int ready = 0;
  const auto fail = [&](std::size_t index, const Error& error) {
    worker.failures.push_back({index, error});
    std::ranges::fill(batch.results[index], 0);
  };
  for (std::size_t index = first; index < end; ++index) {
    try {
      const Codec::Peer peer =
          keygen ? Codec::Peer()
                 : codec_.read_peer(peer_role, batch.peer_keys[index], worker.alone, validator, ready);
      Party::Loaded party = worker.parties[ready].load(batch.secrets[index], peer.fraction);
      plans[ready % count]->load(codec_.inputs(party, peer), ready / count);
      items.at(ready++) = Item{index, std::move(party)};
    } catch (const Error& error) {
      fail(index, error);
    }
  }
  if (ready > 0) engine::BoundPlan::run_together(plans.first(std::min(ready, count)));
  for (int done = 0; done < ready; ++done) {
    const std::size_t index = items.at(done).value().index;
    engine::Run& run = runs.at(done % count).value();
    run.item = done / count;
    try {
      if (!keygen) codec_.confirm_peer(peer_role, batch.peer_keys[index], worker.alone, validator, run, done);
      keygen ? codec_.write_key(batch.results[index], run, phase_.role, worker.alone)
             : codec_.write_shared(batch.results[index], run);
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
