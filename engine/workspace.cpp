#include "engine/workspace.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/surfaces/layout.hpp"

namespace esidh::engine {
namespace {

/// CPUs fetch two cache lines together, and values that different cores write never share them.
constexpr std::size_t alignment_limbs = 16;
/// A core that reads a value also prefetches its neighbours in the page. So a page lies between the values
/// that cross to other cores and the rest.
constexpr std::size_t gap_limbs = 512;

std::size_t aligned(std::size_t limbs) {
  return (limbs + alignment_limbs - 1) / alignment_limbs * alignment_limbs;
}

/// The largest given is a start curve or, in dimension two, two pairs.
std::size_t given_limbs(const strategies::Plan& plan, const core::Field& field) {
  return field.working_limbs(plan.graph.dimension == 2 ? core::two_pairs_elements : 2 * core::curve_elements);
}

constexpr int common = -1;

/// A given or a slot.
struct Place {
  std::size_t limbs = 0;
  bool is_public = true;
  int core = common;  ///< It lies in this core's share, unless it is public.
  bool crosses = false;
  core::Limb* start = nullptr;
};

}  // namespace

std::size_t Workspace::result_limbs(const Operations& operations, const strategies::Task& task) {
  const OperationRecord& record = record_of(task.op);
  const std::size_t point = operations.field().working_limbs(core::point_elements);
  const std::size_t computed = operations.program(task.op, task.degree).result_limbs();
  if (record.choice == Choice::ladder_pair) return computed + point;
  return record.choice == Choice::ladder_result || record.converts_result ? std::max(computed, point)
                                                                          : computed;
}

const fp_asm::FormulaCode* Workspace::code_for(const Operations& operations,
                                               const strategies::Task& task) const {
  if (items_ > 1) return operations.program(task.op, task.degree).batch_code().get();
  if (task.pack != strategies::Task::Pack::last || task.op == strategies::Op::evaluate) return nullptr;
  return operations.packs().at({task.op, task.degree}).at(task.pack_size - 2).get();
}

Workspace::Workspace(const strategies::Plan& plan, const Operations& operations, int items)
    : items_(items),
      chosen_limbs_(
          aligned(items * operations.field().working_limbs(core::point_elements + core::curve_elements))),
      scratch_limbs_(aligned(given_limbs(plan, operations.field()))) {
  std::vector<Place> places;
  places.reserve(plan.graph.givens.size());
  for (const strategies::Given& given : plan.graph.givens) {
    places.push_back({aligned(items * given_limbs(plan, operations.field())),
                      given.kind != strategies::Given::Kind::kernel});
  }
  const std::size_t first_slot = places.size();
  places.resize(first_slot + plan.slots);
  int largest_pack = 1;
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const strategies::Task& task = plan.graph.tasks[index];
    Place& slot = places[first_slot + plan.slot_of[index]];
    slot.limbs = std::max(slot.limbs, aligned(items * result_limbs(operations, task)));
    slot.is_public = slot.is_public && record_of(task.op).storage == strategies::Storage::public_value;
    const fp_asm::FormulaCode* const code = code_for(operations, task);
    scratch_limbs_ = std::max(
        scratch_limbs_, aligned(code != nullptr ? code->scratch_limbs
                                                : operations.program(task.op, task.degree).scratch_limbs()));
    slot.core = static_cast<int>(plan.ordering.tasks[index].core);
    for (const strategies::Value input : task.inputs) {
      if (input >= 0 && plan.ordering.tasks[input].core != plan.ordering.tasks[index].core)
        places[first_slot + plan.slot_of[input]].crosses = true;
    }
    largest_pack = std::max<int>(largest_pack, task.pack_size);
  }
  for (const strategies::Value output : plan.graph.outputs) {
    if (output >= 0) places[first_slot + plan.slot_of[output]].core = common;
  }

  const std::size_t scratch_of_core = scratch_limbs_ + chosen_limbs_ * largest_pack;
  const std::size_t gap = plan.ordering.cores > 1 ? gap_limbs : 0;
  std::size_t total = alignment_limbs + 4 * gap + (scratch_of_core + 2 * gap) * plan.ordering.cores;
  for (const Place& place : places) total += place.limbs;
  memory_.resize(total);
  const std::size_t address = reinterpret_cast<std::uintptr_t>(memory_.data()) / sizeof(core::Limb);
  core::Limb* next = memory_.data() + (aligned(address) - address);
  const auto lay_out = [&](std::size_t scratch, auto belongs) {
    core::Limb* const start = std::exchange(next, next + scratch);
    for (const bool crosses : {false, true}) {
      for (Place& place : places) {
        if (place.crosses == crosses && belongs(place)) place.start = std::exchange(next, next + place.limbs);
      }
      next += gap;
    }
    return std::span(start, next - gap);
  };
  const auto secret_of = [](int core) {
    return [core](const Place& place) { return !place.is_public && place.core == core; };
  };
  lay_out(0, [](const Place& place) { return place.is_public; });
  common_ = lay_out(0, secret_of(common));
  for (int core = 0; core < plan.ordering.cores; ++core)
    shares_.push_back({lay_out(scratch_of_core, secret_of(core))});

  for (std::size_t index = 0; index < first_slot; ++index) givens_.push_back(places[index].start);
  for (const std::uint32_t slot : plan.slot_of) results_.push_back(places[first_slot + slot].start);
}

void Workspace::begin() {
  for (Share& share : shares_) share.is_used = true;
}

void Workspace::wipe_share(int core) {
  Share& share = shares_[core];
  if (std::exchange(share.is_used, false)) core::wipe(share.limbs.data(), share.limbs.size_bytes());
}

void Workspace::wipe() {
  core::wipe(common_.data(), common_.size_bytes());
  for (int core = 0; core < std::ssize(shares_); ++core) wipe_share(core);
}

}  // namespace esidh::engine
