#pragma once

#include <deque>
#include <optional>

#include "esidh/chains/batch_items.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// The buffers of a batch of chains.
struct BatchBuffers {
  /// Each item has an equal share of a buffer.
  template <class Byte>
  [[nodiscard]] std::span<Byte> share(std::span<Byte> all, std::size_t index) const {
    return all.subspan(index * (all.size() / count), all.size() / count);
  }
  [[nodiscard]] ChainBatch::Inputs inputs_of(std::size_t index) const {
    return {share(in.curves_a, index), share(in.kernels, index), share(in.points, index)};
  }

  std::size_t count;
  ChainBatch::Inputs in;
  ChainBatch::Outputs out;
};

/// Runs one plan on the items of a batch. Each thread takes as many at a time as there are lanes, and inverts
/// once for all of them. So no thread waits for another.
class BatchWalker {
 public:
  /// The field of the operations has batches. It serves teams of up to so many threads.
  BatchWalker(protocol::ChainSetting setting, ExtraTorsion asked,
              std::shared_ptr<const engine::Operations> operations, Schedule schedule,
              protocol::Overrides overrides, int threads);

  /// Walks the items with these indices, and leaves there those that need the plan for the other kind of
  /// generators. It appends the failures, in no set order, and returns the threads that took part.
  int walk_var(parallel::Team& team, const BatchBuffers& buffers, std::vector<std::size_t>& indices,
               std::vector<BatchFailure>& failures);

 private:
  /// A thread binds each of its plans when it first needs that.
  struct Worker {
    std::optional<engine::BoundPlan> single;
    std::optional<engine::BoundPlan> batch;
    std::optional<ChainWalker> own;
    std::vector<BatchFailure> failures;
    std::vector<std::size_t> left;
  };
  struct Waiting {
    std::size_t index;
    std::unique_ptr<BatchItem> item;
    BatchItem::Fractions fractions{};
  };

  void walk_range_var(Worker& worker, const BatchBuffers& buffers,
                      std::span<const std::size_t> indices) const;
  /// Gives the items their fractions. One that must run again gets none, and one that fails or is left loses
  /// its `item`.
  void run_group_var(Worker& worker, const BatchBuffers& buffers, std::span<Waiting> group) const;
  void write_group_var(const BatchBuffers& buffers, std::span<const Waiting> group) const;

  protocol::ChainSetting setting_;
  ExtraTorsion asked_;
  std::shared_ptr<const engine::Operations> operations_;
  strategies::PhaseSpec spec_{};
  std::optional<strategies::Plan> plan_;  ///< A tiny chain of dimension two has none.
  std::deque<Worker> workers_;
};

}  // namespace esidh::detail
