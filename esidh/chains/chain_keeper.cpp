#include "esidh/chains/chain_keeper.hpp"

#include <array>
#include <utility>

#include "esidh/chains/elements.hpp"

namespace esidh::detail {

ChainKeeper::ChainKeeper(protocol::ChainSetting setting, const Options& options,
                         const protocol::Overrides& overrides)
    : setting_(std::move(setting)), options_(options), whole_(setting_, options, overrides) {}

ChainKeeper::Outcome ChainKeeper::Walker::keep_var(const ChainProblem& problem, MadeIsogeny& made) {
  return attempt_var(problem, [&](const engine::Run& run) {
    made.chain.emplace(formulas, run);
    made.codomain_a = written_var(std::array{codomain_of(run)})[0];
  });
}

ChainKeeper::Outcome ChainKeeper::take_detour_var(ChainProblem& problem, MadeIsogeny& made) {
  const mpz_class degree = core::Factored{setting_.parts}.value();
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
  if (made.detour->degree() == 1) return whole_.keep_var(problem, made);
  if (!rest_) {
    protocol::ChainSetting shorter = setting_;
    shorter.parts = core::factor_smooth(degree / made.detour->degree()).powers;
    rest_.emplace(shorter, options_, protocol::Overrides());
  }
  return rest_->keep_var(problem, made);
}

void ChainKeeper::make_var(ChainProblem problem, MadeIsogeny& made) {
  made.operations = whole_.operations();
  made.domain_a = problem.a;
  Outcome outcome = whole_.keep_var(problem, made);
  if (outcome == Outcome::holds_origin) outcome = take_detour_var(problem, made);
  if (outcome != Outcome::done) whole_.refuse_order();
}

}  // namespace esidh::detail
