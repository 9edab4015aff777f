#pragma once

#include <array>
#include <cstdint>
#include <set>

#include "esidh/options.hpp"
#include "support/names.hpp"

namespace esidh::strategies {

/// A technique of our own schedule that can be turned off. docs/scheduler.md explains each.
enum class Device : std::uint8_t { combs, split_ladder, short_ladders, leads, packs, adapting };
using Devices = std::set<Device>;

inline constexpr std::array<support::Named<Device>, 6> device_names{{{Device::combs, "combs"},
                                                                     {Device::split_ladder, "split-ladder"},
                                                                     {Device::short_ladders, "short-ladders"},
                                                                     {Device::leads, "leads"},
                                                                     {Device::packs, "packs"},
                                                                     {Device::adapting, "adapting"}}};

/// How plans are made: a schedule, less some devices.
class Method {
 public:
  Method(Schedule schedule, const Devices& without = {})  // NOLINT(google-explicit-constructor)
      : schedule_(schedule) {
    for (const Device device : without) off_ |= bit(device);
    if (schedule == Schedule::static_graph) off_ |= bit(Device::adapting);
    // The baselines share the lanes where that delays no core, and have no other device.
    if (!is_ours()) off_ |= ~bit(Device::packs);
  }

  [[nodiscard]] Schedule schedule() const { return schedule_; }
  [[nodiscard]] bool is_ours() const {
    return schedule_ == Schedule::graph || schedule_ == Schedule::static_graph;
  }
  [[nodiscard]] bool uses(Device device) const { return (off_ & bit(device)) == 0; }
  void turn_off(Device device) { off_ |= bit(device); }

 private:
  static unsigned bit(Device device) { return 1U << static_cast<unsigned>(device); }

  Schedule schedule_;
  unsigned off_ = 0;
};

}  // namespace esidh::strategies
