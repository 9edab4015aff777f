#pragma once

#include <deque>

#include "esidh/context.hpp"
#include "esidh/detail/codec.hpp"
#include "esidh/detail/exchange_plan.hpp"

namespace esidh::detail {

/// Runs one phase of many exchanges. Each thread takes a few at a time and runs their serial plans together,
/// so they share the lanes and never wait for another core.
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

  /// Keeps references to the operations, the bases and the codec.
  BatchRunner(const Phase& phase, const strategies::Plan& serial_plan, const core::ParameterSet& set,
              const Operations& operations, FixedBases& bases, const Codec& codec, int threads);

  /// `peer_keys` is not read in a key generation. Returns the threads that took part.
  int run(parallel::Team& team, std::size_t count, Items<const std::uint8_t> secrets,
          Items<const std::uint8_t> peer_keys, Items<std::uint8_t> results,
          std::vector<BatchFailure>& failures);

 private:
  struct Worker {
    parallel::Team alone{1, false};
    std::deque<Party> parties;
    std::deque<BoundPlan> plans;
    std::vector<BatchFailure> failures;
  };

  Phase phase_;
  const Codec& codec_;
  std::size_t together_;
  std::deque<Worker> workers_;
};

}  // namespace esidh::detail
