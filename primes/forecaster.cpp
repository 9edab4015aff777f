#include "primes/forecaster.hpp"

#include <algorithm>

#include "engine/operations/builtin_costs.hpp"
#include "parallel/loop.hpp"
#include "parallel/topology.hpp"
#include "protocol/variants.hpp"
#include "strategies/planner.hpp"

namespace esidh::primes {
namespace {

using strategies::CostModel;

/// A variant gets full plans unless its quick ones make the exchange this many times as long as another's do.
constexpr double hopeless_variant = 1.04;

}  // namespace

Forecaster::Forecaster(int cores, std::function<bool()> interrupted)
    : cores_(cores), interrupted_(std::move(interrupted)), team_(parallel::default_cores(), false) {}

Forecast Forecaster::Exchange::forecast() const {
  Forecast sum{0, variant};
  for (const Job* job : jobs) {
    if (job->time == 0) return {};
    sum.picoseconds += job->time;
  }
  return sum;
}

const CostModel* Forecaster::shared(CostModel costs) {
  const auto known = std::ranges::find(costs_, costs);
  return known != costs_.end() ? &*known : &costs_.emplace_back(std::move(costs));
}

Forecaster::Job* Forecaster::job_for(const strategies::PhaseSpec& spec, const CostModel* costs, Plans plans) {
  std::pair key{costs, std::vector<int>{}};
  for (const core::PrimePower& part : spec.parts) key.second.push_back(part.exponent);
  for (auto [each, end] = jobs_.equal_range(key); each != end; ++each) {
    if (each->second.plans == plans && each->second.spec == spec) return &each->second;
  }
  return new_jobs_.emplace_back(&jobs_.emplace(std::move(key), Job{spec, costs, plans})->second);
}

std::vector<Forecaster::Exchange> Forecaster::quick_exchanges(const protocol::Setting& setting,
                                                              CostModel costs) {
  const std::vector<core::PrimePower>& parts = setting.parts(Role::bob);
  const CostModel* const bob_costs = shared(costs);
  // Alice runs none of Bob's operations. Without them, her plans serve whatever his primes are.
  for (const core::PrimePower& part : parts) costs.forget(part.ell);
  const CostModel* const alice_costs = shared(std::move(costs));

  std::vector<Exchange> exchanges;
  for (const Variant variant : protocol::promising_variants(parts.size(), cores_)) {
    // crt has the agreement of naive and, with two primes, a cheaper key generation.
    if (variant == Variant::naive && parts.size() == 2) continue;
    Exchange& exchange = exchanges.emplace_back(Exchange{variant, {}});
    for (const protocol::Phase& phase : protocol::phases) {
      exchange.jobs.push_back(job_for(describe_phase(variant, nullptr, phase.kind, setting, phase.role),
                                      phase.role == Role::alice ? alice_costs : bob_costs, Plans::quick));
    }
  }
  return exchanges;
}

void Forecaster::plan_new_jobs(const std::function<void(double)>& progress) {
  parallel::for_each_index(team_, new_jobs_.size(), [&](std::size_t i, int thread) {
    if (thread == 0) progress(static_cast<double>(i) / static_cast<double>(new_jobs_.size()));
    if (interrupted_()) return;
    Job& job = *new_jobs_[i];
    const std::int64_t effort = job.plans == Plans::full ? strategies::context_effort : 0;
    job.time = strategies::Planner(job.spec, *job.costs, strategies::Method(Schedule::graph, {}), effort)
                   .time(cores_);
  });
  std::erase_if(new_jobs_, [](const Job* job) { return job->time > 0; });
}

std::vector<Forecast> Forecaster::forecast(const std::vector<protocol::Setting>& settings, Plans plans,
                                           const std::function<void(double)>& progress) {
  std::vector<CostModel> costs(settings.size());
  parallel::for_each_index(team_, settings.size(), [&](std::size_t i, int) {
    // No race chooses the back end, so that the order repeats.
    costs[i] = engine::builtin_costs(
        protocol::CompiledSetting(settings[i], fp_asm::cheapest_backend(settings[i].prime)));
  });
  std::vector<std::vector<Exchange>> choices;
  choices.reserve(settings.size());
  for (std::size_t i = 0; i < settings.size(); ++i)
    choices.push_back(quick_exchanges(settings[i], std::move(costs[i])));
  plan_new_jobs([&](double share) { progress(plans == Plans::quick ? share : 0); });

  // An unknown forecast counts as the fastest, so that no variant wins because its rival is unfinished.
  const auto fastest = [](const std::vector<Exchange>& exchanges) {
    return std::ranges::min_element(exchanges, {},
                                    [](const Exchange& each) { return each.forecast().picoseconds; })
        ->forecast();
  };
  if (plans == Plans::full) {
    for (std::vector<Exchange>& exchanges : choices) {
      const double limit = hopeless_variant * static_cast<double>(fastest(exchanges).picoseconds);
      std::erase_if(exchanges, [&](const Exchange& each) {
        return static_cast<double>(each.forecast().picoseconds) > limit;
      });
      for (Exchange& exchange : exchanges) {
        for (Job*& job : exchange.jobs) job = job_for(job->spec, job->costs, Plans::full);
      }
    }
    plan_new_jobs(progress);
  }
  std::vector<Forecast> forecasts(choices.size());
  std::ranges::transform(choices, forecasts.begin(), fastest);
  return forecasts;
}

}  // namespace esidh::primes
