#include "engine/crossings.hpp"

#include <utility>

#include "parallel/machine/cache_lines.hpp"

namespace esidh::engine {

Crossings::Crossings(const BoundPlan& bound) {
  const strategies::Plan& plan = bound.plan();
  // Each slot has a bit for each core that has it in its cache.
  std::vector<std::uint64_t> holders(plan.slots);
  std::vector<std::vector<Place>> pending(plan.ordering.cores);
  for (strategies::Value index = 0; index < std::ssize(plan.graph.tasks); ++index) {
    const strategies::Task& task = plan.graph.tasks[index];
    const strategies::Ordering::Entry& entry = plan.ordering.tasks[index];
    const std::uint64_t own = std::uint64_t{1} << entry.core;
    std::vector<Place>& places = pending[entry.core];
    const auto add = [&](strategies::Value value, bool is_written) {
      places.push_back({{bound.workspace().place_of(value),
                         Workspace::result_limbs(bound.operations(), plan.graph.tasks[value])},
                        is_written});
    };
    for (const strategies::Value input : task.inputs) {
      if (input < 0 || (holders[plan.slot_of[input]] & own) != 0) continue;
      holders[plan.slot_of[input]] |= own;
      add(input, false);
    }
    if ((std::exchange(holders[plan.slot_of[index]], own) & ~own) != 0) add(index, true);
    if (!entry.deferred) {
      places_.insert(places_.end(), places.begin(), places.end());
      places.clear();
    }
    first_.push_back(static_cast<std::uint32_t>(places_.size()));
  }
}

void Crossings::prefetch(std::uint32_t task) const {
  for (std::uint32_t index = first_[task]; index < first_[task + 1]; ++index) {
    const auto& [limbs, is_written] = places_[index];
    for (std::size_t limb = 0; limb < limbs.size(); limb += parallel::cache_line / sizeof(core::Limb))
      is_written ? parallel::prefetch_to_write(&limbs[limb]) : __builtin_prefetch(&limbs[limb]);
  }
}

}  // namespace esidh::engine
