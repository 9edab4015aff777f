#include "strategies/planner.hpp"

#include <set>
#include <stdexcept>
#include <utility>

#include "strategies/arrangement.hpp"
#include "strategies/own/listed_plan.hpp"
#include "strategies/plans/list_scheduler.hpp"
#include "strategies/plans/per_curve.hpp"
#include "strategies/plans/simulator.hpp"
#include "strategies/plans/verifier.hpp"
#include "strategies/search/baselines.hpp"
#include "strategies/search/tree_search.hpp"
#include "strategies/trees/point_maker.hpp"
#include "strategies/trees/serial.hpp"

namespace esidh::strategies {
namespace {

/// Beyond 8 cores one more changes little, so most counts schedule the tree of the count before.
bool deserves_a_search(int cores) { return cores <= 8 || cores == 10 || cores == 12 || cores % 16 == 0; }

/// A team with this many cores at a slower pace.
Paces with_slow(int cores, int slow, Time pace) {
  Paces paces(cores, full_pace);
  std::fill(paces.end() - slow, paces.end(), pace);
  return paces;
}

/// Each costs a search and a workspace. Two cores differ in one number, which steps of about 15% cover.
/// Larger teams get one slow core, half of them and all but one. Each team is like the one before it.
std::vector<Paces> likely_paces(int cores, int slow_cores) {
  std::vector<Paces> all;
  if (cores == 2) {
    for (const Time pace : {1130, 1300, 1500, 1750, 2150, 3000}) all.push_back(with_slow(2, 1, pace));
    return all;
  }
  for (const int slow : std::set{1, slow_cores > 0 ? slow_cores : cores / 2, cores - 1}) {
    for (const Time pace : {1400, 2000}) all.push_back(with_slow(cores, slow, pace));
  }
  return all;
}

}  // namespace

Planner::Planner(PhaseSpec spec, CostModel costs, const Method& method, std::int64_t effort,
                 std::shared_ptr<const OwnStrategy> own)
    : spec_(std::move(spec)),
      costs_(std::move(costs)),
      method_(method),
      effort_(effort),
      own_(std::move(own)) {
  if (!method.uses(Device::adapting)) costs_.paces.clear();
  if (!method.uses(Device::packs)) costs_.full_pack = 1;
  spec_ = arranged(spec_, costs_, method_, own_.get());
  if (own_ && !has_own_tasks()) own_trees_ = trees_of(*own_, spec_);
}

SearchResult Planner::search(const CostModel& costs, int cores, std::int64_t effort,
                             const SearchResult* earlier) const {
  return own_ ? search_habits(spec_, costs, method_, cores, effort, own_trees_)
              : search_strategies(spec_, costs, method_, cores, effort, earlier);
}

Plan Planner::scheduled(const SearchResult& result, const CostModel& costs, int cores) const {
  TaskGraph graph = build_graph(spec_, result.strategies, method_);
  ListScheduler scheduler(costs, cores);
  scheduler.schedule(graph, Shaper(spec_, costs, method_).habits(result.knobs));
  return make_plan(std::move(graph), scheduler.assignment(), result.strategies, costs);
}

Plan Planner::verified(Plan plan, const CostModel& costs) const {
  std::optional<std::string> fault = find_race(plan);
  if (!fault) fault = find_chain_fault(plan, spec_);
  if (!fault) fault = find_timing_fault(plan, simulate(plan, costs), costs);
  if (fault) throw std::logic_error("the planner made a faulty plan: " + *fault);
  return plan;
}

Planner::Finding Planner::judged(SearchResult result, int cores) const {
  const Time makespan = simulate(scheduled(result, costs_, cores), costs_).makespan;
  return {std::move(result), cores, makespan};
}

Planner::Finding Planner::first_finding(int cores) const {
  // For two cores, the rest of the effort would gain about 0.5% at most.
  SearchResult result = search(costs_, cores, effort_ * 3 / 8, nullptr);
  const bool has_equal_cores = costs_.pace_of(1) == full_pace;
  // A first guess on equal cores is compared with nothing, so it need not be simulated.
  if (effort_ == 0 && has_equal_cores) return {std::move(result), cores, 0};
  Finding found = judged(std::move(result), cores);
  if (has_equal_cores) return found;
  // A second core can be too slow to help.
  Finding alone = judged({unsearched_strategies(1)}, 1);
  return alone.makespan < found.makespan ? std::move(alone) : std::move(found);
}

void Planner::search_up_to(int cores) {
  if (cores < 1 || cores > max_cores) throw std::invalid_argument("a plan has 1 to 64 cores");
  if (!searches(cores) || findings_.contains(cores)) return;
  if (effort_ == 0 || cores == 2) {
    findings_.emplace(cores, first_finding(cores));
    return;
  }
  search_up_to(cores - 1);
  const Finding& before = findings_.at(cores - 1);
  // Plans for more cores have more tasks.
  const std::int64_t effort = cores < 4 ? effort_ : effort_ * 3 / 2;
  const Finding found =
      judged(deserves_a_search(cores) ? search(costs_, cores, effort, &before.result) : before.result, cores);
  findings_.emplace(cores, before.makespan <= found.makespan ? before : found);
}

std::vector<Strategy> Planner::unsearched_strategies(int cores) const {
  if (own_) return own_trees_;
  if (cores > 1 && method_.schedule() == Schedule::list)
    return list_strategies(spec_, costs_, method_, cores);
  if (cores > 1 && method_.schedule() == Schedule::per_curve_optimal)
    return per_curve_strategies(spec_, costs_, method_, cores);
  return serial_strategies(spec_, costs_, method_);
}

/// It takes the largest schedule that the cores can run as it is, or else the smallest.
Plan Planner::listed(int cores) const {
  const auto too_large = std::ranges::upper_bound(own_->schedules, cores, {}, &TaskList::cores);
  const TaskList& list = too_large == own_->schedules.begin() ? *too_large : too_large[-1];
  return plan_as_listed(list, own_->what, spec_, costs_, method_, cores);
}

Plan Planner::plan(int cores) {
  search_up_to(cores);
  if (has_own_tasks()) return verified(listed(cores), costs_);
  if (searches(cores)) {
    const Finding& finding = findings_.at(cores);
    Plan plan = scheduled(finding.result, costs_, finding.cores_used);
    plan.ordering.cores = cores;
    return verified(std::move(plan), costs_);
  }
  std::vector<Strategy> trees = unsearched_strategies(cores);
  TaskGraph graph = build_graph(spec_, trees, method_);
  if (method_.is_ours() && costs_.full_pack > 1 && !costs_.pack_shares.empty()) {
    // One core has nothing to wait for, so every task takes all the partners that pay.
    ListScheduler scheduler(costs_, 1);
    scheduler.schedule(graph, {});
    return verified(make_plan(std::move(graph), scheduler.assignment(), std::move(trees), costs_), costs_);
  }
  const Assignment assignment =
      cores > 1 && method_.schedule() == Schedule::list
          ? assign_by_list(graph, costs_, cores)
          : assign_per_curve(graph, cores, method_.schedule() == Schedule::fork_join);
  return verified(make_plan(std::move(graph), assignment, std::move(trees), costs_), costs_);
}

Time Planner::time(int cores) { return simulate(plan(cores), costs_).total(); }

Time Planner::estimate(int cores) {
  if (!method_.is_ours() || has_own_tasks()) return time(cores);
  if (cores > 1)
    return search(costs_, cores, 0, nullptr).makespan + costs_.phase_overhead + costs_.team_overhead;
  return ListScheduler(costs_, 1).schedule(build_graph(spec_, unsearched_strategies(1), method_), {}) +
         costs_.phase_overhead;
}

std::vector<Plan> Planner::plans_for_unequal(int cores, int slow_cores) {
  std::vector<Plan> plans;
  if (!searches(cores) || !method_.uses(Device::adapting)) return plans;
  search_up_to(cores);
  SearchResult found = findings_.at(cores).result;
  CostModel costs = costs_;
  for (Paces& paces : likely_paces(cores, slow_cores)) {
    costs.paces = std::move(paces);
    // The paces of two cores lie so close that a search would gain at most 1.5% on the first few guesses.
    found = search(costs, cores, cores == 2 ? 0 : effort_ / 8, &found);
    plans.push_back(verified(scheduled(found, costs, cores), costs));
  }
  return plans;
}

/// A split ladder hands over a point for each bit of the secret. On far cores that costs more than doubling
/// on each core does. Every other crossing of a plan is needed at any price.
std::optional<Plan> Planner::plan_for_far(int cores) {
  const bool has_basis = spec_.start == Start::fixed_basis || spec_.start == Start::given_basis;
  if (cores != 2 || !searches(cores) || !has_basis || uses_combs(spec_, method_) ||
      !method_.uses(Device::adapting) || !method_.uses(Device::split_ladder))
    return std::nullopt;
  search_up_to(cores);
  const Finding& near = findings_.at(cores);
  Planner far = *this;
  far.method_.turn_off(Device::split_ladder);
  // That is how the prices which were measured on far cores compare with the built-in ones.
  far.costs_.handoff = costs_.handoff * 3 / 2;
  far.costs_.fetch = costs_.fetch * 7 / 2;
  Plan plan = far.scheduled(far.search(far.costs_, cores, effort_ / 8, &near.result), far.costs_, cores);
  const auto time_of = [&](const Plan& each) { return simulate(each, far.costs_).makespan; };
  if (time_of(plan) >= time_of(scheduled(near.result, costs_, near.cores_used))) return std::nullopt;
  return verified(std::move(plan), far.costs_);
}

}  // namespace esidh::strategies
