#include "esidh/detail/phase_runner.hpp"

#include <utility>

#include "strategies/simulator.hpp"

namespace esidh::detail {

PhaseRunner::PhaseRunner(strategies::Plan serial, std::optional<strategies::Plan> parallel,
                         const strategies::CostModel& costs, const Operations& operations, Party& party)
    : field_(operations.field()),
      secret_(party.secret),
      serial_(std::move(serial), operations, party.bases, party.secret) {
  if (!parallel) return;
  const strategies::Plan& plan =
      parallel_.emplace(std::move(*parallel), operations, party.bases, party.secret).plan();
  executor_.emplace(plan.ordering);
  const strategies::Time serial_time = simulate(serial_.plan(), costs).makespan;
  serial_is_faster_ = {true, true};
  for (int threads = 2; threads <= plan.ordering.lanes; ++threads) {
    serial_is_faster_.push_back(threads < plan.ordering.lanes &&
                                serial_time <= simulate(plan, costs, threads).makespan);
  }
}

void PhaseRunner::load(BoundPlan& plan, const PublicKey* peer) {
  if (peer != nullptr) plan.load_peer(peer->curve, peer->basis);
  plan.load_secret();
}

void PhaseRunner::run_serial(const PublicKey* peer) {
  load(serial_, peer);
  const std::size_t steps = serial_.plan().graph.tasks.size();
  for (std::size_t step = 0; step < steps; ++step) serial_.run_step(step, 0);
}

int PhaseRunner::run(parallel::Team& team, std::span<const std::uint8_t> secret, const PublicKey* peer,
                     std::span<std::uint8_t> out) {
  secret_.load(secret);
  int used = 1;
  if (parallel_ && executor_) {
    BoundPlan& plan = *parallel_;
    parallel::Executor& executor = *executor_;
    load(plan, peer);
    executor.reset();
    const int given = team.run([&](int thread, int threads) {
      if (serial_is_faster_[threads]) return;
      executor.run_share(thread, threads, [&](std::uint32_t step) { plan.run_step(step, thread); });
      core::wipe_stack();
    });
    if (!serial_is_faster_[given]) used = given;
  }
  if (used == 1) run_serial(peer);

  const BoundPlan& finished = used > 1 && parallel_ ? *parallel_ : serial_;
  field_.encode(out.data(), finished.result(), static_cast<int>(out.size() / field_.bytes()));
  if (used == 1) serial_.wipe();
  if (parallel_) parallel_->wipe();
  secret_.clear();
  core::wipe_stack();
  return used;
}

}  // namespace esidh::detail
