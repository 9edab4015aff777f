#include "engine/workspace.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace esidh::engine {
namespace {

/// CPUs fetch two cache lines together, and values that different cores write never share them.
constexpr std::size_t alignment_limbs = 16;
/// The largest given is a start curve.
constexpr int max_given_elements = 2 * core::curve_elements;

std::size_t aligned(std::size_t limbs) {
  return (limbs + alignment_limbs - 1) / alignment_limbs * alignment_limbs;
}

std::size_t result_limbs(const Operations& operations, const strategies::Task& task) {
  const OperationRecord& record = record_of(task.op);
  const std::size_t point = operations.field().working_limbs(core::point_elements);
  const std::size_t computed = operations.program(task.op, task.degree).result_limbs();
  if (record.choice == Choice::ladder_pair) return computed + point;
  return record.choice == Choice::ladder_result || record.converts_result ? std::max(computed, point)
                                                                          : computed;
}

/// A given or a slot.
struct Place {
  std::size_t limbs = 0;
  bool is_public = true;
  core::Limb* start = nullptr;
};

}  // namespace

Workspace::Workspace(const strategies::Plan& plan, const Operations& operations)
    : chosen_limbs_(aligned(operations.field().working_limbs(core::point_elements + core::curve_elements))) {
  std::vector<Place> places;
  places.reserve(plan.graph.givens.size());
  for (const strategies::Given& given : plan.graph.givens) {
    places.push_back({aligned(operations.field().working_limbs(max_given_elements)),
                      given.kind != strategies::Given::Kind::kernel});
  }
  const std::size_t first_slot = places.size();
  places.resize(first_slot + plan.slots);
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const strategies::Task& task = plan.graph.tasks[index];
    Place& slot = places[first_slot + plan.slot_of[index]];
    slot.limbs = std::max(slot.limbs, aligned(result_limbs(operations, task)));
    slot.is_public = slot.is_public && record_of(task.op).storage == strategies::Storage::public_value;
    scratch_limbs_ = std::max(
        scratch_limbs_, chosen_limbs_ + aligned(operations.program(task.op, task.degree).scratch_limbs()));
    largest_pack_ = std::max<int>(largest_pack_, task.pack_size);
  }

  std::size_t total = alignment_limbs + scratch_limbs_ * largest_pack_ * plan.ordering.cores;
  for (const Place& place : places) total += place.limbs;
  memory_.resize(total);
  const std::size_t address = reinterpret_cast<std::uintptr_t>(memory_.data()) / sizeof(core::Limb);
  core::Limb* next = memory_.data() + (aligned(address) - address);
  for (const bool public_part : {true, false}) {
    secret_memory_ = next;
    for (Place& place : places) {
      if (place.is_public == public_part) place.start = std::exchange(next, next + place.limbs);
    }
  }
  scratch_ = next;

  for (std::size_t index = 0; index < first_slot; ++index) givens_.push_back(places[index].start);
  for (const std::uint32_t slot : plan.slot_of) results_.push_back(places[first_slot + slot].start);
}

void Workspace::wipe() {
  core::wipe(secret_memory_, (memory_.data() + memory_.size() - secret_memory_) * sizeof(core::Limb));
}

}  // namespace esidh::engine
