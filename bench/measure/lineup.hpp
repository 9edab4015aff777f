#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "bench/measure/request.hpp"
#include "bench/peers/implementation.hpp"
#include "bench/predict/calibration.hpp"
#include "bench/predict/forecast.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

/// A parameter set in a run. Its contestants all get the same secrets, and must give the same bytes.
struct Group {
  Context reference;                     ///< Untimed, on one core, and the source of those bytes.
  std::optional<int> bob_secret_bits{};  ///< Present where a peer narrows the range of Bob's secret.
  int items = 1;                         ///< The exchanges of its largest batch.
};

struct Entry {
  Row row;
  std::size_t group = 0;                             ///< An index into Lineup::groups.
  std::unique_ptr<Implementation> implementation{};  ///< Null for more cores than the machine has.
  std::shared_ptr<Calibration> calibration{};        ///< Of its set, back end and model; null for a peer.
  Forecast forecast{};                               ///< Its plans.
};

/// The contestants of a run, opened, in the order of the table.
struct Lineup {
  std::vector<Group> groups;
  std::vector<Entry> entries;
};

/// 1 to 4, the powers of two and `available` itself, none above it: the most telling first.
std::vector<int> default_core_counts(int available);

/// Opens what the request asks for, and the one-core rows that its speed-ups need. Throws Error.
Lineup open_lineup(const Request& request, int available_cores, const Observer& observer);

}  // namespace esidh::bench
