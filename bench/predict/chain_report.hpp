#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/predict/forecast.hpp"
#include "bench/results/departures.hpp"
#include "bench/results/observer.hpp"
#include "protocol/chain_setting.hpp"
#include "strategies/bare_chain.hpp"
#include "support/files.hpp"

namespace esidh::bench {

/// Everything that `esidh plan` says about one chain, bare or real. All of it is simulated.
struct ChainReport {
  // These limit a bare chain.
  static constexpr int max_leaves = 1000;
  static constexpr strategies::Time max_cost = 1'000'000'000;

  struct Entry {
    Schedule schedule;
    PhaseForecast result;
    Figures figures{};                        ///< Only a real chain has these,
    strategies::Time bound_for_any_tree = 0;  ///< and only a bare one this.
  };

  std::optional<protocol::ChainSetting> real{};
  int leaves = 0;
  engine::Costs costs{};
  Departures departures{};
  strategies::Time serial_time = 0;  ///< That of our own plan for one core, which on a bare chain is optimal.
  std::vector<std::vector<int>> serial_lists{};  ///< There is one for each part.
  std::optional<OneTree> one_tree{};             ///< Our own plan for one core may have it instead.
  std::vector<Entry> entries{};
};

/// What to plan a chain under. There is an entry for each schedule on each number of cores.
struct ChainChoices {
  std::vector<Schedule> schedules;
  std::vector<int> cores;
  protocol::Overrides overrides{};
};

// These throw Error.
ChainReport bare_chain_report(const strategies::BareChain& chain, const ChainChoices& choices,
                              std::int64_t effort = strategies::thorough_effort);
ChainReport real_chain_report(const protocol::ChainSetting& chain, const engine::Operations& operations,
                              engine::Costs costs, const ChainChoices& choices, const Observer& observer);

/// The tables of a real chain do without its tasks, of which there can be millions.
std::string to_json(const ChainReport& report, bool with_real_tasks);
void write_chrome_trace(const support::Sink& sink, const ChainReport& report);

}  // namespace esidh::bench
