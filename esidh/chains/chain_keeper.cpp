#include "esidh/chains/chain_keeper.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include "esidh/chains/dual_kernel.hpp"
#include "esidh/chains/elements.hpp"
#include "esidh/exchange/teams.hpp"
#include "support/errors.hpp"

namespace esidh::detail {

ChainKeeper::ChainKeeper(protocol::ChainSetting setting, const Options& options,
                         const protocol::Overrides& overrides)
    : setting_(std::move(setting)), options_(options) {
  (void)cores_for(options);
  setting_.is_hasty =
      options.cores <= 1 && options.schedule == Schedule::graph && overrides == protocol::Overrides();
  whole_ = std::make_unique<Walker>(setting_, present_options(), overrides);
}

Options ChainKeeper::present_options() const {
  Options options = options_;
  if (setting_.is_hasty) options.cores = 1;
  return options;
}

void ChainKeeper::plan_for_next_walk() {
  // Thorough plans take up to a fifth of a second to make. The walks must first have taken longer than that.
  constexpr strategies::Time worth_planning = 500'000'000'000;
  if (!setting_.is_hasty || std::exchange(walked_, walked_ + whole_->planned_time()) < worth_planning) return;
  protocol::ChainSetting thorough = setting_;
  thorough.is_hasty = false;
  whole_ = std::make_unique<Walker>(thorough, options_, protocol::Overrides());
  rest_.reset();
  multiplier_.reset();
  setting_ = std::move(thorough);
}

ChainKeeper::Outcome ChainKeeper::Walker::keep_var(const ChainProblem& problem, MadeIsogeny& made) {
  return attempt_var(problem, [&](const engine::Run& run) {
    made.chain.emplace(formulas, run);
    made.codomain_a = written_var(std::array{codomain_of(run)})[0];
  });
}

ChainKeeper::Outcome ChainKeeper::take_detour_var(ChainProblem& problem, MadeIsogeny& made) {
  const mpz_class degree = made.degree.value();
  made.detour = core::Detour::by_moving_var(problem.a);
  if (!made.detour) made.detour = core::Detour::by_first_step_var(problem.a, problem.kernel, degree);
  if (!made.detour) return Outcome::wrong_order;
  if (made.detour->degree() == degree) {
    made.codomain_a = written(made.detour->codomain_a());
    return Outcome::done;
  }
  // A generator that the first step kills has no image to go on with.
  if (is_neutral_var(made.detour->image(point_at(problem.kernel)))) return Outcome::wrong_order;
  problem.follow(*made.detour);
  if (made.detour->degree() == 1) return whole_->keep_var(problem, made);
  if (!rest_) {
    protocol::ChainSetting shorter = setting_;
    shorter.parts = core::factor_smooth(degree / made.detour->degree()).powers;
    rest_.emplace(shorter, present_options(), protocol::Overrides());
  }
  return rest_->keep_var(problem, made);
}

void ChainKeeper::describe(const ChainProblem& problem, MadeIsogeny& made) const {
  made.operations = whole_->operations();
  made.degree = {setting_.parts};
  made.domain_a = problem.a;
  made.kernel_x = problem.kernel;
}

void ChainKeeper::make_var(ChainProblem problem, MadeIsogeny& made) {
  describe(problem, made);
  Outcome outcome = whole_->keep_var(problem, made);
  if (outcome == Outcome::holds_origin) outcome = take_detour_var(problem, made);
  if (outcome != Outcome::done) ChainWalker::refuse_order(whole_->spec());
}

void ChainKeeper::make_dual_var(const std::shared_ptr<const MadeIsogeny>& isogeny, MadeIsogeny& made) {
  const MadeIsogeny& original = *isogeny;
  if (original.domain_a.field().prime() != setting_.prime || original.degree.powers != setting_.parts)
    support::fail_input("the isogeny has another prime or degree than the maker; use a maker for its own");
  if (!multiplier_) multiplier_.emplace(field());
  const std::optional<core::Fp2> kernel = dual_kernel_var(original, field(), *multiplier_);
  if (!kernel || !is_square_var(original.leading_coefficient())) {
    support::refuse(
        "the dual is only found from a curve with (p+1)^2 points or from its twist; give a supersingular "
        "curve");
  }
  ChainProblem problem{read_element(field(), original.codomain_a, "the codomain"), *kernel};
  // After a step of even degree by our formulas, (0, 0) lies in the kernel of the way back. That spares the
  // walk which would find it out.
  if (setting_.parts[0].ell == 2 && (!original.detour || original.detour->degree() == 1)) {
    describe(problem, made);
    if (take_detour_var(problem, made) != Outcome::done)
      throw std::logic_error("a dual's kernel avoids (0,0)");
  } else {
    make_var(problem, made);
  }
  made.land_as_dual_var(isogeny);
  core::wipe_stack(3 * core::usual_routine_stack);
}

}  // namespace esidh::detail
