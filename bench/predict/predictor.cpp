#include "bench/predict/predictor.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "bench/results/control.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "parallel/loop.hpp"
#include "parallel/topology.hpp"
#include "strategies/plans/simulator.hpp"

namespace esidh::bench {

using strategies::CostModel;

strategies::Time limb_products_of(const core::Field& field, const core::FieldCounts& counts,
                                  core::Over over) {
  const auto [mul, sqr, reduction] = fp_asm::limb_products(field.routines().modulus);
  // A product in Fp is one of the two that make a square in Fp2.
  return over == core::Over::fp ? (counts.mul + counts.sqr) * sqr / 2 : counts.mul * mul + counts.sqr * sqr;
}

namespace {

/// Costs in which only products of 64-bit limbs count, and passing a value between cores is free.
CostModel limb_product_costs(const engine::Operations& operations) {
  CostModel costs;
  costs.full_pack = operations.full_pack();
  for (const auto& [key, program] : operations.programs())
    costs.set(key.first, key.second, limb_products_of(operations.field(), program.counts(), program.over()));
  return costs;
}

}  // namespace

std::size_t Predictor::calibration_for(const Contestant& who, const Workload& workload,
                                       const Options& options) {
  const auto [place, is_new] =
      calibration_of_.try_emplace({who.params, who.backend, who.model}, calibrations_.size());
  if (!is_new) return place->second;
  if (const auto* set = std::get_if<Parameters>(&workload)) {
    calibrations_.emplace_back(*set, options.backend, options.model);
  } else {
    protocol::ChainSetting chain = std::get<protocol::ChainSetting>(workload);
    chain.model = options.model;
    calibrations_.emplace_back(chain, options.backend);
  }
  return place->second;
}

Predictor::Planning& Predictor::planning_for(Planning wanted, const Workload& workload, Model model) {
  for (Planning& each : plannings_) {
    if (each.calibration == wanted.calibration && each.schedule == wanted.schedule &&
        each.overrides == wanted.overrides)
      return each;
  }
  const CostModel costs =
      wanted.overrides.costs_of(calibrations_[wanted.calibration].operations(), model).model;
  if (const auto* set = std::get_if<Parameters>(&workload)) {
    wanted.exchange.emplace(protocol::setting_of(*set, model), costs, wanted.schedule,
                            strategies::context_effort, wanted.overrides);
  } else {
    wanted.chain =
        chain_planner(std::get<protocol::ChainSetting>(workload), costs, wanted.schedule, wanted.overrides);
  }
  return plannings_.emplace_back(std::move(wanted));
}

void Predictor::expect(Contestant& who, const Workload& workload, const Options& options,
                       const protocol::Overrides& overrides) {
  Planning& planning = planning_for({calibration_for(who, workload, options), options.schedule, overrides},
                                    workload, options.model);
  std::vector<std::size_t> plans;
  const auto want = [&](strategies::Planner& planner) {
    const Wanted wanted{planning.calibration, &planner, options.cores};
    plans.push_back(std::ranges::find(wanted_, wanted) - wanted_.begin());
    if (plans.back() == wanted_.size()) wanted_.push_back(wanted);
  };
  if (planning.chain) {
    want(*planning.chain);
  } else {
    const Variant variant = planning.exchange->choose_variant(options.variant, options.cores);
    who.variant = overrides.name_of(variant);
    for (const protocol::Phase& phase : protocol::phases) want(planning.exchange->planner(phase, variant));
  }
  plans_of_.emplace_back(who, std::move(plans));
}

void Predictor::plan(const Observer& observer) {
  plans_.resize(wanted_.size());
  if (wanted_.empty()) return;
  std::vector<strategies::Planner*> planners;
  for (const Wanted& each : wanted_) {
    if (std::ranges::count(planners, each.planner) == 0) planners.push_back(each.planner);
  }
  parallel::Team team(parallel::default_cores(), false);
  std::atomic<bool> stopped = false;
  parallel::for_each_index(team, planners.size(), [&](std::size_t job, int thread) {
    for (std::size_t index = 0; index < wanted_.size() && !stopped; ++index) {
      if (wanted_[index].planner != planners[job]) continue;
      plans_[index] = planners[job]->plan(wanted_[index].cores);
      if (thread != 0) continue;
      observer.progress("planning", static_cast<double>(job) / static_cast<double>(planners.size()));
      stopped = observer.interrupted();
    }
  });
}

bool Predictor::has_teams() const {
  return std::ranges::any_of(wanted_, [](const Wanted& each) { return each.cores > 1; });
}

bool Predictor::calibrate() {
  for (Calibration& calibration : calibrations_) calibration.sample(has_teams());
  return has_teams();
}

bool Predictor::lacks_samples() const {
  return !std::ranges::all_of(calibrations_, &Calibration::has_enough);
}

/// What working together costs is the machine's, so all sets get the mean: their ratios then carry none of
/// its noise.
std::vector<CostModel> Predictor::pooled_costs(const Results& results) const {
  double handoff_ps = 0;  // The simulated cores lie as far apart as those of the clean rounds.
  for (const Row& row : results.rows) {
    const Rounds clean = handoff_ps == 0 && row.has_control() ? clean_rounds(results, row.control) : Rounds();
    if (!clean.empty()) handoff_ps = 1000 * crossing_in(row.control, clean);
  }
  std::vector<CostModel> all;
  for (const Calibration& calibration : calibrations_)
    all.push_back(calibration.costs(all.empty() ? handoff_ps : static_cast<double>(all[0].handoff)));
  for (const auto member : {&CostModel::first_crowding, &CostModel::crowding, &CostModel::handoff,
                            &CostModel::fetch, &CostModel::team_overhead, &CostModel::fork}) {
    strategies::Time sum = 0;
    for (const CostModel& costs : all) sum += costs.*member;
    for (CostModel& costs : all) costs.*member = sum / std::ssize(all);
  }
  return all;
}

void Predictor::predict(Results& results) const {
  results.costs = lacks_samples()                                                  ? CostSource::builtin
                  : std::ranges::any_of(calibrations_, &Calibration::has_crowding) ? CostSource::with_crowding
                                                                                   : CostSource::calibrated;
  const std::vector<CostModel> calibrated = pooled_costs(results);
  if (has_teams() && !lacks_samples())
    results.simulated_crossing_ns = std::round(static_cast<double>(calibrated[0].handoff) / 1000);
  std::vector<std::optional<strategies::Plan>> far_plans(wanted_.size());
  for (std::size_t i = 0; i < wanted_.size() && results.simulated_crossing_ns >= strategies::least_far_ns;
       ++i)
    far_plans[i] = wanted_[i].planner->plan_for_far(wanted_[i].cores);
  for (Row& row : results.rows) {
    const auto found =
        std::ranges::find_if(plans_of_, [&](const auto& each) { return each.first == row.contestant; });
    if (found == plans_of_.end()) continue;
    const std::size_t calibration = wanted_[found->second[0]].calibration;
    const engine::Operations& operations = calibrations_[calibration].operations();
    const auto simulated = [&](const CostModel& costs, strategies::Time per_unit,
                               bool at_own_crossing = false) {
      ByPart times;
      for (const std::size_t index : found->second) {
        const std::optional<strategies::Plan>& far = far_plans[index];
        const strategies::Time time =
            simulate(at_own_crossing && far ? *far : plans_.at(index), costs).total();
        times.push_back(static_cast<double>(std::max<strategies::Time>(time / per_unit, 1)));
      }
      return times;
    };
    row.builtin_ns = simulated(engine::builtin_costs(operations), 1000);
    row.predicted_ns = lacks_samples() ? row.builtin_ns : simulated(calibrated[calibration], 1000, true);
    row.limb_products = simulated(limb_product_costs(operations), 1);
  }
}

}  // namespace esidh::bench
