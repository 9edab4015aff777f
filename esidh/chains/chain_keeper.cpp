#include "esidh/chains/chain_keeper.hpp"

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
  Options first = options;
  if (setting_.is_hasty) first.cores = 1;
  walker_ = std::make_unique<ChainWalker>(setting_, first, overrides);
}

void ChainKeeper::plan_for_next_walk() {
  // Thorough plans take up to a fifth of a second to make. The walks must first have taken longer than that.
  constexpr strategies::Time worth_planning = 500'000'000'000;
  if (!setting_.is_hasty || std::exchange(walked_, walked_ + walker_->planned_time()) < worth_planning)
    return;
  protocol::ChainSetting thorough = setting_;
  thorough.is_hasty = false;
  walker_ = std::make_unique<ChainWalker>(thorough, options_, protocol::Overrides());
  multiplier_.reset();
  setting_ = std::move(thorough);
}

void ChainKeeper::make_var(ChainProblem problem, MadeIsogeny& made, bool holds_origin) {
  made.operations = walker_->operations();
  made.degree = {setting_.parts};
  made.domain_a = problem.a;
  made.kernel_x = problem.kernel;
  if (holds_origin) {
    problem.take_detour_var(walker_->spec());
    walker_->walk_on_var(problem, &made.chain);
  } else {
    walker_->walk_var(problem, &made.chain);
  }
  made.codomain_a = problem.written_result_var()[0];
  made.detour = problem.detour;
}

void ChainKeeper::make_dual_var(const std::shared_ptr<const MadeIsogeny>& isogeny, MadeIsogeny& made) {
  const StackWiper wiper;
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
  // After a step of even degree by our formulas, (0, 0) lies in the kernel of the way back.
  make_var({read_element(field(), original.codomain_a, "the codomain"), *kernel}, made,
           setting_.parts[0].ell == 2 && (!original.detour || original.detour->degree() == 1));
  made.land_as_dual_var(isogeny);
}

}  // namespace esidh::detail
