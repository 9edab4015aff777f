#include "esidh/chains/batch_walker.hpp"

#include <algorithm>
#include <utility>

#include "esidh/chains/product_walker.hpp"
#include "parallel/loop.hpp"

namespace esidh::detail {
namespace {

void fail_item(std::vector<BatchFailure>& failures, const BatchBuffers& buffers, std::size_t index,
               const Error& error) {
  failures.push_back({index, error});
  const auto& [curves_a, images_x, neutral, j_invariants] = buffers.out;
  for (const auto& all : {curves_a, images_x, neutral, j_invariants})
    std::ranges::fill(buffers.share(all, index), 0);
}

}  // namespace

BatchWalker::BatchWalker(protocol::ChainSetting setting, ExtraTorsion asked,
                         std::shared_ptr<const engine::Operations> operations, Schedule schedule,
                         protocol::Overrides overrides, int threads)
    : setting_(std::move(setting)), asked_(asked), operations_(std::move(operations)), workers_(threads) {
  if (setting_.shape.dimension == 2 && !ProductWalker::serves(setting_)) return;
  overrides.without.insert(strategies::Device::packs);
  strategies::Planner planner =
      chain_planner(setting_, overrides.costs_of(*operations_, setting_.model).model, schedule, overrides);
  spec_ = planner.spec();
  plan_ = planner.plan(1);
}

void BatchWalker::run_group_var(Worker& worker, const BatchBuffers& buffers, std::span<Waiting> group) const {
  std::optional<engine::Run> run;
  if (plan_) {
    std::optional<engine::BoundPlan>& bound = group.size() > 1 ? worker.batch : worker.single;
    if (!bound) bound.emplace(*plan_, *operations_, nullptr, /*is_batch=*/group.size() > 1);
    run.emplace(*bound);
    for (int lane = 0; Waiting & each : group) bound->load(each.item->inputs(), lane++);
    bound->run_alone();
  }
  const auto own_walker = [&]() -> ChainWalker& {
    if (!worker.own)
      worker.own.emplace(setting_, Options{.cores = 1}, protocol::Overrides{{strategies::Device::packs}},
                         operations_);
    return *worker.own;
  };
  for (int lane = 0; Waiting & each : group) {
    if (run) run->item = lane++;
    try {
      each.fractions = each.item->finish_var(spec_, run ? &*run : nullptr, own_walker);
      if (each.item->has_extra_torsion() == setting_.shape.extra_torsion) continue;
      worker.left.push_back(each.index);
    } catch (const Error& error) {
      fail_item(worker.failures, buffers, each.index, error);
    }
    each.item.reset();
  }
}

void BatchWalker::write_group_var(const BatchBuffers& buffers, std::span<const Waiting> group) const {
  const core::Field& field = operations_->field();
  const ChainBatch::Outputs& out = buffers.out;
  const std::size_t curves = setting_.shape.dimension;
  BatchItem::Fractions all;
  all.reserve(group.size() * curves * (2 + setting_.points));
  for (const Waiting& each : group) {
    if (each.fractions.empty()) continue;
    all.insert(all.end(), each.fractions.begin(), each.fractions.end());
    for (std::size_t i = 0; i < curves && !out.j_invariants.empty(); ++i) {
      const auto [top, bottom] = j_fraction(curve_with(each.fractions[i].x, each.fractions[i].z));
      all.push_back({top, bottom});
    }
  }
  const std::vector<std::optional<core::Fp2>> quotients = quotients_var(all);
  auto next = quotients.begin();
  const auto write = [&](std::span<std::uint8_t> bytes, std::span<std::uint8_t> flags) {
    const std::size_t size = 2 * field.bytes();
    for (std::size_t i = 0; i * size < bytes.size(); ++i, ++next) {
      field.encode(&bytes[i * size], next->value_or(core::Fp2(field)).data(), 2);
      if (!flags.empty()) flags[i] = *next ? 0 : 1;
    }
  };
  for (const Waiting& each : group) {
    if (each.fractions.empty()) continue;
    write(buffers.share(out.curves_a, each.index), {});
    write(buffers.share(out.images_x, each.index), buffers.share(out.neutral, each.index));
    write(buffers.share(out.j_invariants, each.index), {});
  }
}

/// An item that must run again keeps its lane, and fresh items take the others.
void BatchWalker::walk_range_var(Worker& worker, const BatchBuffers& buffers,
                                 std::span<const std::size_t> indices) const {
  const StackWiper wiper;
  const auto lanes = static_cast<std::size_t>(operations_->field().batch_items());
  std::vector<Waiting> group;
  do {
    for (; group.size() < lanes && !indices.empty(); indices = indices.subspan(1)) {
      const std::size_t index = indices.front();
      try {
        group.push_back({index, BatchItem::read(buffers.inputs_of(index), *operations_, setting_, asked_)});
      } catch (const Error& error) {
        fail_item(worker.failures, buffers, index, error);
      }
    }
    // One item alone takes about as long as a quarter of a batch.
    const std::size_t together = 4 * group.size() > lanes ? group.size() : 1;
    for (std::size_t start = 0; start < group.size(); start += together)
      run_group_var(worker, buffers, std::span(group).subspan(start, together));
    write_group_var(buffers, group);
    std::erase_if(group, [](const Waiting& each) { return !each.item || !each.fractions.empty(); });
  } while (!indices.empty() || !group.empty());
}

int BatchWalker::walk_var(parallel::Team& team, const BatchBuffers& buffers,
                          std::vector<std::size_t>& indices, std::vector<BatchFailure>& failures) {
  for (Worker& worker : workers_) {
    worker.failures.clear();
    worker.left.clear();
  }
  // A long range leaves fewer lanes empty, and many ranges keep the threads level.
  constexpr std::size_t most_groups_in_range = 8;
  constexpr std::size_t ranges_for_thread = 64;
  const auto lanes = static_cast<std::size_t>(operations_->field().batch_items());
  const std::size_t for_thread = (indices.size() + workers_.size() - 1) / workers_.size();
  const std::size_t range = std::min(
      for_thread,
      lanes * std::clamp<std::size_t>(for_thread / lanes / ranges_for_thread, 1, most_groups_in_range));
  const int threads =
      parallel::for_each_index(team, (indices.size() + range - 1) / range, [&](std::size_t job, int thread) {
        walk_range_var(
            workers_[thread], buffers,
            std::span(indices).subspan(job * range, std::min(range, indices.size() - job * range)));
      });
  indices.clear();
  for (const Worker& worker : workers_) {
    failures.insert(failures.end(), worker.failures.begin(), worker.failures.end());
    indices.insert(indices.end(), worker.left.begin(), worker.left.end());
  }
  return threads;
}

}  // namespace esidh::detail
