#include "esidh/detail/batch_runner.hpp"

#include <algorithm>

#include "parallel/loop.hpp"

namespace esidh::detail {

BatchRunner::BatchRunner(const Phase& phase, const strategies::Plan& serial_plan,
                         const core::ParameterSet& set, const Operations& operations, FixedBases& bases,
                         const Codec& codec, int threads)
    : phase_(phase),
      codec_(codec),
      together_(operations.field().lanes() != nullptr ? core::Program::max_together : 1),
      workers_(threads) {
  for (Worker& worker : workers_) {
    while (worker.plans.size() < together_) {
      worker.parties.emplace_back(set, operations.field(), phase.role);
      BoundPlan& plan = worker.plans.emplace_back(serial_plan, operations);
      if (phase.kind == strategies::PhaseKind::keygen) plan.load_fixed(bases);
    }
  }
}

int BatchRunner::run(parallel::Team& team, std::size_t count, Items<const std::uint8_t> secrets,
                     Items<const std::uint8_t> peer_keys, Items<std::uint8_t> results,
                     std::vector<BatchFailure>& failures) {
  const bool keygen = phase_.kind == strategies::PhaseKind::keygen;
  const std::size_t share =
      std::clamp<std::size_t>((count + workers_.size() - 1) / workers_.size(), 1, together_);
  const int threads =
      parallel::for_each_index(team, (count + share - 1) / share, [&](std::size_t job, int thread) {
        Worker& worker = workers_[thread];
        std::array<BoundPlan*, core::Program::max_together> copies{};
        std::array<std::size_t, core::Program::max_together> indices{};
        std::size_t ready = 0;
        for (std::size_t index = job * share; index < std::min((job + 1) * share, count); ++index) {
          Party& party = worker.parties[ready];
          try {
            if (keygen) party.load(secrets[index]);
            codec_.load(worker.plans[ready], party,
                        keygen
                            ? Codec::Peer()
                            : codec_.open_agreement(party, secrets[index], peer_keys[index], worker.alone));
            copies.at(ready) = &worker.plans[ready];
            indices.at(ready++) = index;
          } catch (const Error& error) {
            worker.failures.push_back({index, error});
            std::ranges::fill(results[index], 0);
          }
        }
        if (ready > 0) BoundPlan::run_together(std::span(copies).first(ready));
        for (std::size_t i = 0; i < ready; ++i) {
          keygen ? codec_.write_key(results[indices.at(i)], worker.plans[i], phase_.role, worker.alone)
                 : codec_.write(results[indices.at(i)], worker.plans[i]);
          worker.plans[i].wipe();
          worker.parties[i].clear();
        }
        core::wipe_stack();
      });
  for (Worker& worker : workers_) {
    failures.insert(failures.end(), worker.failures.begin(), worker.failures.end());
    worker.failures.clear();
  }
  std::ranges::sort(failures, {}, &BatchFailure::index);
  return threads;
}

}  // namespace esidh::detail
