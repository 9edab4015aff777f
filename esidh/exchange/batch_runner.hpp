#pragma once

#include <deque>

#include "esidh/context.hpp"
#include "esidh/exchange/codec.hpp"
#include "protocol/phases.hpp"

namespace esidh::detail {

/// Runs one phase of many exchanges. Each thread takes as many at a time as there are lanes, and keeps each
/// in its lane for the whole phase. So no thread waits for another.
class BatchRunner {
 public:
  /// Items laid end to end.
  template <class Byte>
  struct Items {
    std::span<Byte> bytes;
    std::size_t size;

    [[nodiscard]] std::span<Byte> operator[](std::size_t index) const {
      return bytes.subspan(index * size, size);
    }
  };

  /// The serial plans of the phase.
  struct Plans {
    strategies::Plan single;
    std::optional<strategies::Plan>
        unpacked;  ///< It is for several items. A back end without lanes has none.
    const engine::Operations* for_several = nullptr;  ///< It runs on these, whose field has batches.
  };

  /// `fixed` is for a key generation. Keeps references to it, to the operations and to the codec. Each thread
  /// gets a copy of the validator, if there is one.
  BatchRunner(const protocol::Phase& phase, const Plans& plans, const core::ParameterSet& set,
              const engine::Operations& operations, engine::FixedBases* fixed, const Codec& codec,
              const Validator* validator, int threads);

  /// `peer_keys` is not read in a key generation. Returns the threads that took part.
  int run(parallel::Team& team, std::size_t count, Items<const std::uint8_t> secrets,
          Items<const std::uint8_t> peer_keys, Items<std::uint8_t> results,
          std::vector<BatchFailure>& failures);

 private:
  struct Worker {
    parallel::Team alone{1, false};
    std::optional<Validator> validator;
    std::deque<Party> parties;
    std::optional<engine::BoundPlan> single;
    std::deque<engine::BoundPlan>
        copies;  ///< Items that would leave many lanes empty run on these, as a pack.
    std::optional<engine::BoundPlan> batch;
    std::vector<BatchFailure> failures;
  };

  /// The buffers of one batch.
  struct Batch {
    Items<const std::uint8_t> secrets, peer_keys;
    Items<std::uint8_t> results;
  };

  /// Runs the items from `first` up to `end`, which are at most as many as the lanes.
  void run_share(Worker& worker, const Batch& batch, std::size_t first, std::size_t end) const;
  /// Runs them together: on one plan with room for all, or on a plan for each.
  void run_group(Worker& worker, std::span<engine::BoundPlan* const> plans, const Batch& batch,
                 std::size_t first, std::size_t end) const;

  protocol::Phase phase_;
  const Codec& codec_;
  std::size_t together_;
  std::deque<Worker> workers_;
};

}  // namespace esidh::detail
