#include "bench/predict/calibration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "bench/results/control.hpp"
#include "core/curves/code_pages.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "parallel/executor.hpp"
#include "parallel/latency.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"

namespace esidh::bench {
namespace {

constexpr Seconds calibration_time{2};
/// Enough for one sample, of which a calibration has many.
constexpr int crossing_chains = 10;

/// The cores of a plan wait for each other about once in this many tasks of each.
constexpr std::size_t tasks_in_stride = 8;

/// Task 2i + c is stride i of core c, and waits for the other core's stride before.
strategies::Ordering in_step(std::size_t strides) {
  strategies::Ordering ordering;
  ordering.cores = 2;
  for (std::uint32_t task = 0; task < 2 * strides; ++task) {
    const std::uint32_t waits = task < 2 ? 0 : 1;
    ordering.tasks.push_back({task % 2, static_cast<std::uint32_t>(ordering.waits.size()), waits, true});
    if (waits > 0) ordering.waits.push_back((task ^ 1U) - 2);
  }
  return ordering;
}

/// With these costs, only evaluations are packed. So every other task can be timed alone.
strategies::CostModel without_hosts(const engine::Operations& operations) {
  strategies::CostModel costs = engine::builtin_costs(operations);
  costs.pack_shares.clear();
  return costs;
}

/// The picoseconds between consecutive calls of `call`, with that of reading the clock.
template <class Call>
Samples time_each(std::size_t count, Call call) {
  Samples times(count);
  Clock::time_point before = Clock::now();
  for (std::size_t i = 0; i < count; ++i) {
    call(i);
    const Clock::time_point after = Clock::now();
    times[i] = std::chrono::duration<double, std::pico>(after - before).count();
    before = after;
  }
  return times;
}

/// One figure of each sample that has it.
template <class Sample>
Samples figures_of(const std::vector<Sample>& samples, double Sample::* figure) {
  Samples figures;
  for (const Sample& sample : samples) {
    if (sample.*figure > 0) figures.push_back(sample.*figure);
  }
  return figures;
}

}  // namespace

Calibration::Calibration(const Parameters& parameters, Backend backend, Model model)
    : operations_(repertoire_of(protocol::setting_of(parameters, model)), backend), team_(2, false) {
  core::settle_code(operations_.field());
  const protocol::Setting setting = protocol::setting_of(parameters, model);
  for (engine::FixedBases& bases :
       protocol::fixed_bases_of(protocol::set_of(parameters), operations_.field()))
    bases_.push_back(std::move(bases));
  for (const std::vector<core::PrimePower>& degree : setting.degrees) secrets_.emplace_back(degree);
  protocol::ExchangePlanner planner(setting, without_hosts(operations_), Schedule::graph);
  // Of the eSIDH variants, the parallel one has every operation.
  const std::vector<Variant> variants = protocol::promising_variants(setting.most_primes(), 1);
  const Variant variant =
      std::ranges::count(variants, Variant::parallel) > 0 ? Variant::parallel : variants[0];
  for (std::size_t index = 0; index <= protocol::phases.size(); ++index) {
    const protocol::Phase& phase = protocol::phases.at(index % protocol::phases.size());
    engine::FixedBases& bases = bases_.at(protocol::party_of(phase.role));
    const bool keygen = phase.kind == protocol::PhaseKind::keygen;
    // No operation's time depends on its values, so the secret is 0 and any basis stands for the peer's key.
    plans_.emplace_back(planner.plan(phase, variant, 1), operations_, keygen ? &bases : nullptr)
        .load({.secret = &secrets_.at(protocol::party_of(phase.role)),
               .curve = &bases.curve(),
               .basis = keygen ? nullptr : &bases.riders()});
  }
}

Calibration::Calibration(const protocol::ChainSetting& chain, Backend backend)
    : operations_(repertoire_of(chain), backend), team_(2, false) {
  core::settle_code(operations_.field());
  const strategies::Plan plan = chain_planner(chain, without_hosts(operations_), Schedule::graph).plan(1);
  const core::Fp2 any = fp2_var(operations_.field(), {5, 7});
  const core::Curve<core::Fp2> curve = curve_with(any, one(operations_.field()));
  const std::vector<core::Fp2> riders(chain.points, any);
  std::array<core::Fp2, core::two_pairs_elements> pairs;
  pairs.fill(any);
  const std::vector stored(chain.shape.dimension == 2 ? 2 + chain.points : 0,
                           core::StoredValue::of(operations_.field(), pairs));
  for (int copy = 0; copy < 2; ++copy)
    plans_.emplace_back(plan, operations_)
        .load({.curve = &curve, .kernel = &any, .riders = riders, .stored = stored});
}

void Calibration::sample(bool with_team) {
  ++samples_;
  time_operations();
  if (!with_team || team_.size() == 1) return;
  time_crossing(meetings_.emplace_back());
  time_crowding(meetings_.back());
}

void Calibration::time_operations() {
  std::map<engine::Operations::Key, Samples> by_operation;
  const auto clock_cost = median(time_each(256, [](std::size_t) {}));
  for (std::size_t phase = 0; phase + 1 < plans_.size(); ++phase) {
    const engine::BoundPlan& plan = plans_[phase];
    const std::vector<strategies::Task>& tasks = plan.plan().graph.tasks;
    const auto times = time_each(tasks.size(), [&](std::size_t index) { plan.run_task(index, 0); });
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const strategies::Task& task = tasks[index];
      // The price of a packed evaluation is that in a full pack.
      if (task.pack != strategies::Task::Pack::none && task.pack_size != operations_.full_pack()) continue;
      by_operation[{task.priced_as(), task.degree}].push_back(times[index] - clock_cost);
    }
  }
  for (const auto& [key, times] : by_operation) operation_samples_[key].push_back(std::max(mean(times), 1.0));
}

/// Two cores run a copy of one phase each, and keep in step as the cores of a plan do. A core whose speed
/// wavers then holds up the other, even if both are equal on average.
void Calibration::time_crowding(Meeting& meeting) {
  const std::array copies{&plans_.front(), &plans_.back()};
  const std::size_t tasks = copies[0]->plan().graph.tasks.size();
  const parallel::Ticks start = parallel::ticks();
  const double alone_ps = time_each(1, [&](std::size_t) { copies[0]->run_alone(); })[0];
  const auto alone = static_cast<double>(parallel::ticks() - start);

  const std::size_t strides = (tasks + tasks_in_stride - 1) / tasks_in_stride;
  parallel::Executor executor(in_step(strides));
  std::array<double, 2> busy{};
  std::array<double, 2> whole{};
  for (int run = 0; run < 2; ++run) {  // The first fills the second core's caches.
    executor.reset();
    const int given = team_.run([&](int thread, int threads) {
      const parallel::Ticks began = parallel::ticks();
      busy.at(thread) = static_cast<double>(executor.run_share(thread, threads, [&](std::uint32_t stride) {
        const std::size_t first = stride / 2 * tasks_in_stride;
        for (std::size_t task = first; task < std::min(first + tasks_in_stride, tasks); ++task)
          copies.at(stride % 2)->run_task(task, 0);
      }));
      whole.at(thread) = static_cast<double>(parallel::ticks() - began);
    });
    if (given == 1) return;
  }
  // A neighbour that slows one core is no property of the machine, so only samples of equal cores count.
  const auto [least, most] = std::minmax(busy[0], busy[1]);
  if (least > 0 && most <= equal_tolerance * least && most <= crowding_tolerance * alone) {
    // The simulator charges the hand-offs by itself.
    const double handoffs = static_cast<double>(strides) * meeting.handoff / alone_ps;
    const double in_all = std::max(std::ranges::min(whole) / alone - handoffs, 1.0);
    meeting.crowding = std::clamp((least + most) / 2 / alone, 1.0, in_all);
    meeting.jitter = in_all / meeting.crowding;
  }
  meeting.is_crowded = least > crowding_tolerance * alone;
}

void Calibration::time_crossing(Meeting& meeting) {
  const std::size_t point_bytes =
      operations_.field().working_limbs(core::point_elements) * sizeof(core::Limb);
  meeting.team_overhead = 1000 * parallel::measure_region_ns(team_);
  meeting.fork = 1000 * parallel::measure_fork_ns(team_);
  meeting.handoff = 1000 * parallel::measure_handoff_ns(team_, 0, crossing_chains);
  meeting.handoff_with_point = 1000 * parallel::measure_handoff_ns(team_, point_bytes, crossing_chains);
}

bool Calibration::has_crowding() const {
  return figures_of(meetings_, &Meeting::crowding).size() >= least_samples;
}

/// Crowded cores may be one physical core, so their samples serve only for lack of others.
std::vector<Calibration::Meeting> Calibration::meetings_near(double handoff_ps) const {
  std::vector<Meeting> kept = meetings_;
  if (!std::ranges::all_of(kept, &Meeting::is_crowded))
    std::erase_if(kept, std::mem_fn(&Meeting::is_crowded));
  const Samples handoffs = figures_of(kept, &Meeting::handoff);
  if (handoffs.empty()) return {};
  const auto factor = [](double a, double b) { return std::max(a / b, b / a); };
  const double wanted = handoff_ps > 0 ? handoff_ps : tenth_percentile(handoffs);
  const double met = std::ranges::min(handoffs, {}, [&](double each) { return factor(each, wanted); });
  std::erase_if(kept, [&](const Meeting& each) { return factor(each.handoff, met) > distance_tolerance; });
  return kept;
}

strategies::CostModel Calibration::costs(double handoff_ps) const {
  strategies::CostModel costs = engine::builtin_costs(operations_);
  for (const auto& [key, samples] : operation_samples_)
    costs.set(key.first, key.second, std::llround(tenth_percentile(samples)));
  std::vector<Meeting> meetings = meetings_near(handoff_ps);
  if (meetings.empty()) return costs;
  const auto low = [&](double Meeting::* figure) {
    const Samples samples = figures_of(meetings, figure);
    return samples.empty() ? 0 : std::llround(tenth_percentile(samples));
  };
  costs.team_overhead = low(&Meeting::team_overhead);
  costs.handoff = low(&Meeting::handoff);
  costs.fetch = std::max<strategies::Time>(low(&Meeting::handoff_with_point) - costs.handoff, 0);
  costs.fork = std::max<strategies::Time>(low(&Meeting::fork) - 2 * costs.handoff, 0);
  if (!has_crowding()) return costs;
  if (figures_of(meetings, &Meeting::crowding).empty()) meetings = meetings_;
  costs.first_crowding = costs.crowding =
      std::llround(1000 * tenth_percentile(figures_of(meetings, &Meeting::crowding)) *
                   median(figures_of(meetings, &Meeting::jitter)));
  return costs;
}

engine::Costs calibrated_profile(Calibration& calibration, const Observer& observer) {
  const auto start = Clock::now();
  for (Seconds elapsed{0}; elapsed < calibration_time || !calibration.has_enough();
       elapsed = Clock::now() - start) {
    observer.progress("calibrating", elapsed / calibration_time);
    calibration.sample();
  }
  const strategies::CostModel costs = calibration.costs();
  return {costs, fmt::format("a calibration of the {} back end on this machine, at a crossing of {} ns{}",
                             to_string(calibration.operations().backend()), costs.handoff / 1000,
                             calibration.has_crowding() ? ", with the contention of two cores" : "")};
}

}  // namespace esidh::bench
