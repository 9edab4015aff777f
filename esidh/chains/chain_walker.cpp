#include "esidh/chains/chain_walker.hpp"

#include "core/curves/code_pages.hpp"
#include "esidh/exchange/teams.hpp"
#include "support/errors.hpp"

namespace esidh::detail {
namespace {

/// The call through a pointer is never inlined, so the stack that it uses can be wiped.
[[gnu::noinline]] void read_below(parallel::FunctionRef<void(const engine::Run&)> read,
                                  const engine::Run& run) {
  read(run);
}

std::shared_ptr<const engine::Operations> operations_for(const protocol::ChainSetting& setting,
                                                         const Options& options) {
  protocol::refuse_variant(options.variant != Variant::automatic);
  if (setting.keeps_steps) return kept_operations(setting, options.backend);
  auto own = std::make_shared<engine::Operations>(repertoire_of(setting), options.backend);
  core::settle_code(own->field());
  return own;
}

}  // namespace

void ChainProblem::follow(const core::Detour& detour) {
  const auto move = [&](core::Fp2& x) {
    const core::XPoint<core::Fp2> image = detour.image(point_at(x));
    x = detour.degree() == 1 ? image.x : image.x * inverse(image.z);
  };
  a = detour.codomain_a();
  move(kernel);
  for (core::Fp2& x : points) move(x);
}

void ChainProblem::move_from_origin_var() {
  const auto move = core::Detour::by_moving_var(a);
  if (!move) {
    support::refuse(
        "the kernel holds (0,0), and the curve has no other Montgomery model; use a curve with all its "
        "4-torsion");
  }
  follow(*move);
}

ChainWalker::ChainWalker(const protocol::ChainSetting& setting, const Options& options,
                         const protocol::Overrides& overrides)
    : operations_(operations_for(setting, options)),
      planner_(chain_planner(setting, overrides.costs_of(*operations_, setting.model).model, options.schedule,
                             overrides)),
      team_(team_for(options, overrides, std::array{&planner_})),
      runner_(planner_, team_, *operations_) {}

ChainWalker::Outcome ChainWalker::attempt_var(const ChainProblem& problem,
                                              parallel::FunctionRef<void(const engine::Run&)> read) {
  const core::Curve<core::Fp2> curve = curve_with(problem.a, one(field()));
  const engine::Run run =
      runner_.run(team_, {.curve = &curve, .kernel = &problem.kernel, .riders = problem.points});
  threads_used_ = run.threads;
  const Outcome outcome = outcome_of_var(spec(), run);
  if (outcome == Outcome::done) read_below(read, run);
  // The checks hold many elements on the stack, and so go deeper than the run will wipe.
  core::wipe_stack(3 * core::usual_routine_stack);
  return outcome;
}

/// The generator has the right order exactly if the first leaf of each prime has.
[[gnu::noinline]] ChainWalker::Outcome ChainWalker::outcome_of_var(const strategies::PhaseSpec& spec,
                                                                   const engine::Run& run) {
  for (std::size_t part = 0; part < spec.parts.size(); ++part) {
    const std::size_t output = 1 + spec.riders + 2 * part;
    const core::Curve<core::Fp2> curve = run.curve(output + 1);
    const int ell = spec.parts[part].ell;
    const core::XPoint<core::Fp2> lowest =
        multiplied_var(run.point(output), strategies::run_of(spec.parts[part]).first / ell, curve);
    if (lowest.z.is_zero_var() || !multiplied_var(lowest, ell, curve).z.is_zero_var())
      return Outcome::wrong_order;
    if (lowest.x.is_zero_var()) return Outcome::holds_origin;
  }
  return Outcome::done;
}

void ChainWalker::refuse_order(const strategies::PhaseSpec& spec) {
  support::refuse("the kernel generator's order is not {}; give a point of exactly that order",
                  core::Factored{strategies::from_the_smallest(spec.parts)}.to_string());
}

std::vector<core::XPoint<core::Fp2>> fractions_of(const engine::Run& run, int riders) {
  std::vector<core::XPoint<core::Fp2>> fractions;
  fractions.reserve(1 + riders);
  fractions.push_back(codomain_of(run));
  for (int i = 0; i < riders; ++i) fractions.push_back(run.point(1 + i));
  return fractions;
}

}  // namespace esidh::detail
