#include "strategies/search/knobs.hpp"

#include <algorithm>

#include "strategies/trees/leads.hpp"
#include "strategies/trees/point_maker.hpp"
#include "strategies/trees/serial.hpp"

namespace esidh::strategies {
namespace {

/// Few edges are longer, and each depth takes another row in the table.
constexpr int charged_depths = 6;
/// The rows for unequal steps grow with the square of their number. More steps than these have one row.
constexpr int most_steps_by_depth = 400;
/// Scheduling a task takes about as long as a table takes for this many pairs of steps.
constexpr int entries_in_a_task = 8;

}  // namespace

Time Shaper::evaluation() const {
  if (!spec_.one_tree) return costs_.of(Op::evaluate, spec_.run(0).main);
  const std::vector<int> degrees = step_degrees(from_the_smallest(spec_.parts));
  return costs_.of(Op::evaluate, degrees[degrees.size() / 2]);
}

bool Shaper::has_short_ladders() const {
  return !uses_combs(spec_, method_) && allows_direct(spec_, method_);
}

bool Shaper::matters(Knob knob) const {
  if (knob == direct_count || knob == direct_depth) return has_short_ladders();
  if (knob == pack_slack || knob == pack_backlog) return costs_.full_pack > 1;
  if (knob == host_slack || knob == host_backlog) return costs_.full_pack > 1 && !costs_.pack_shares.empty();
  const bool shapes_leads =
      knob == stall_with_riders || knob == stall_when_bare || knob == drag || knob == head_start;
  if (shapes_leads && !method_.uses(Device::leads)) return false;
  if (knob == head_start) return !uses_combs(spec_, method_);
  return knob != loyalty || costs_.fetch > 0;
}

Knobs Shaper::first_guess(int cores) const {
  cores = std::min(cores, 16);  // More cores than these wait for the critical path.
  int help = 0;                 // What the other cores deliver, in sixteenths of the fastest.
  for (int core = 1; core < cores; ++core) help += static_cast<int>(16 * full_pace / costs_.pace_of(core));
  const bool has_filler = spec_.riders > 1;
  Knobs knobs{};
  knobs[stall_with_riders] = has_filler ? help * 3 / 8 + help * help / 1600 : help / 2 + help * help / 700;
  knobs[stall_when_bare] = has_filler ? help / 2 + help * help / 180 : help + help * help * help / 2900;
  knobs[drag] = cores == 2 ? 8 : 2;
  knobs[head_start] = uses_combs(spec_, method_) ? 0 : 5 * cores - 8;
  knobs[surcharge_step] = std::min(2 + help / 8, 12);
  knobs[surcharge_limit] = has_filler ? knobs[stall_with_riders] : std::min(knobs[stall_with_riders] / 2, 16);
  knobs[direct_count] = has_short_ladders() ? std::max(cores - 2, 1) : 0;
  knobs[direct_depth] = cores == 2 ? 1 : cores + 1;
  knobs[loyalty] = costs_.fetch == 0 ? 0 : cores == 2 ? (has_filler ? 64 : 24) : 11;
  knobs[pack_slack] = 14;
  knobs[pack_backlog] = cores == 2 ? 2 : cores * cores / (has_filler ? 4 : 2);
  knobs[host_slack] = 4 * knobs[pack_slack];
  knobs[host_backlog] = 4 * knobs[pack_backlog];
  return knobs;
}

Habits Shaper::habits(const Knobs& knobs) const {
  return {knobs[loyalty] * evaluation() / 8, knobs[pack_slack] * evaluation() / 8, knobs[pack_backlog],
          knobs[host_slack] * evaluation() / 8, knobs[host_backlog]};
}

const std::vector<StrategyTable>& Shaper::tables(const Knobs& knobs) {
  const std::array wanted{knobs[surcharge_step], knobs[surcharge_limit]};
  if (!tables_.empty() && wanted == tables_made_for_) return tables_;
  tables_made_for_ = wanted;
  tables_.clear();
  const auto [step, limit] = wanted;
  for (std::size_t index = 0; index < tree_count(spec_); ++index) {
    const int leaves = root_of(spec_, index).leaves;
    const int depths = spec_.one_tree && leaves > most_steps_by_depth ? 1 : charged_depths;
    TreeCosts tree = tree_costs(spec_, index, costs_, method_);
    tree.surcharges.clear();
    for (int depth = 1; depth <= depths && (depth == 1 || (depth - 1) * step < limit); ++depth)
      tree.surcharges.push_back(std::min(depth * step, limit) * tree.multiply / 16);
    tables_.emplace_back(leaves, tree);
    if (spec_.one_tree)
      effort_ += std::int64_t{leaves} * leaves * std::ssize(tree.surcharges) / entries_in_a_task;
  }
  return tables_;
}

void Shaper::set_leads(std::vector<Strategy>& strategies, const Knobs& knobs) const {
  if (!method_.uses(Device::leads)) return;
  choose_leads(strategies, spec_, costs_,
               {.stall = {knobs[stall_with_riders], knobs[stall_when_bare]},
                .drag = knobs[drag] * evaluation() / 8,
                .head_start = knobs[head_start] * evaluation() * 4});
}

std::vector<Strategy> Shaper::strategies(const Knobs& knobs) {
  std::vector<Strategy> all;
  for (const StrategyTable& table : tables(knobs))
    all.push_back(cheapest_tree(table, root_of(spec_, all.size())));
  set_leads(all, knobs);

  int on_start = 0;
  for (int leaves = root_of(spec_, 0).leaves; leaves > 1; ++on_start) leaves -= all[0][on_start].muls;
  const int depth = std::min(std::max(knobs[direct_depth], knobs[direct_count]), on_start);
  const int count = std::min(knobs[direct_count], depth);
  for (int i = 1; i <= count; ++i) all[0][depth * i / count - 1].direct = true;
  return all;
}

void Shaper::regrow(std::vector<Strategy>& strategies, std::size_t part, int index, Subtree subtree,
                    Split root, const Knobs& knobs) {
  const auto splits = std::span(strategies[part]).subspan(index, subtree.leaves - 1);
  tables(knobs)[part].fill(splits, subtree, root);
  std::vector<Strategy> led = strategies;
  set_leads(led, knobs);
  std::copy_n(led[part].begin() + index, splits.size(), splits.begin());
}

}  // namespace esidh::strategies
