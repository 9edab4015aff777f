#include "esidh/chains/chain_walker.hpp"

#include "core/curves/code_pages.hpp"
#include "esidh/chains/elements.hpp"
#include "esidh/exchange/teams.hpp"
#include "support/errors.hpp"

namespace esidh::detail {
namespace {

std::shared_ptr<const engine::Operations> operations_for(const protocol::ChainSetting& setting,
                                                         const Options& options) {
  protocol::refuse_variant(options.variant != Variant::automatic);
  if (setting.keeps_steps) return kept_operations(setting, options.backend);
  auto own = std::make_shared<engine::Operations>(repertoire_of(setting), options.backend);
  core::settle_code(own->field());
  return own;
}

[[noreturn]] void refuse_order(const strategies::PhaseSpec& spec) {
  support::refuse("the kernel generator's order is not {}; give a point of exactly that order",
                  core::Factored{strategies::from_the_smallest(spec.parts)}.to_string());
}

[[gnu::noinline]] std::vector<Bytes> written_below_var(std::span<const core::XPoint<core::Fp2>> fractions) {
  return written_var(fractions);
}

}  // namespace

ChainProblem::~ChainProblem() {
  core::wipe(&kernel, sizeof kernel);
  core::wipe(fractions.data(), std::span(fractions).size_bytes());
}

// The generator has the right order exactly if the first leaf of each prime has.
[[gnu::noinline]] bool ChainProblem::take_result_var(const strategies::PhaseSpec& spec,
                                                     const engine::Run& run) {
  for (std::size_t part = 0; part < spec.parts.size(); ++part) {
    const std::size_t output = 1 + spec.riders + 2 * part;
    const core::Curve<core::Fp2> curve = run.curve(output + 1);
    const int ell = spec.parts[part].ell;
    const core::XPoint<core::Fp2> lowest =
        multiplied_var(run.point(output), strategies::run_of(spec.parts[part]).first / ell, curve);
    if (lowest.z.is_zero_var() || !multiplied_var(lowest, ell, curve).z.is_zero_var()) refuse_order(spec);
    if (!lowest.x.is_zero_var()) continue;
    if (detour) refuse_order(spec);
    return false;
  }
  const core::Curve<core::Fp2> codomain = run.curve(0);
  fractions.reserve(1 + spec.riders);
  fractions.push_back({twice(codomain.a_plus + codomain.a_minus), codomain.c4});
  for (int i = 0; i < spec.riders; ++i) fractions.push_back(run.point(1 + i));
  return true;
}

void ChainProblem::take_detour_var(const strategies::PhaseSpec& spec) {
  const mpz_class degree = core::Factored{spec.parts}.value();
  detour = core::Detour::by_moving_var(a);
  if (!detour) detour = core::Detour::by_first_step_var(a, kernel, degree);
  if (!detour) refuse_order(spec);
  a = detour->codomain_a();
  if (detour->degree() == degree) {
    fractions = {point_at(a)};
    for (const core::Fp2& x : points) fractions.push_back(detour->image(point_at(x)));
    return;
  }
  const auto image_of = [&](const core::Fp2& x) -> std::optional<core::Fp2> {
    const core::XPoint<core::Fp2> image = detour->image(point_at(x));
    if (detour->degree() == 1) return image.x;
    return is_neutral_var(image) ? std::nullopt : std::optional(image.x * inverse(image.z));
  };
  const std::optional<core::Fp2> generator = image_of(kernel);
  if (!generator) refuse_order(spec);
  kernel = *generator;
  // The generator stands in for a point that the first step kills, since both end as the neutral element.
  for (core::Fp2& x : points) x = image_of(x).value_or(kernel);
}

std::vector<Bytes> ChainProblem::written_result_var() const {
  const StackWiper wiper;
  return written_below_var(fractions);
}

ChainWalker::ChainWalker(protocol::ChainSetting setting, const Options& options,
                         const protocol::Overrides& overrides,
                         std::shared_ptr<const engine::Operations> operations)
    : setting_(std::move(setting)),
      options_(options),
      without_(overrides.without),
      operations_(operations ? std::move(operations) : operations_for(setting_, options)),
      planner_(chain_planner(setting_, overrides.costs_of(*operations_, setting_.model).model,
                             options.schedule, overrides)),
      team_(team_for(options, overrides, std::array{&planner_})),
      runner_(planner_, team_, *operations_) {
  if (setting_.keeps_steps) formulas_ = std::make_shared<engine::ChainFormulas>(operations_, spec());
}

bool ChainWalker::attempt_var(ChainProblem& problem, Steps* steps) {
  const StackWiper wiper;
  const core::Curve<core::Fp2> curve = curve_with(problem.a, one(field()));
  const engine::Run run =
      runner_.run(team_, {.curve = &curve, .kernel = &problem.kernel, .riders = problem.points});
  threads_used_ = run.threads;
  if (!problem.take_result_var(spec(), run)) return false;
  if (steps != nullptr) steps->emplace(formulas_, run);
  return true;
}

void ChainWalker::walk_var(ChainProblem& problem, Steps* steps) {
  if (attempt_var(problem, steps)) return;
  problem.take_detour_var(spec());
  walk_on_var(problem, steps);
}

void ChainWalker::walk_on_var(ChainProblem& problem, Steps* steps) {
  if (!problem.fractions.empty()) return;
  const int walked = problem.detour.value().degree();
  if (walked == 1) {
    attempt_var(problem, steps);
    return;
  }
  if (!rest_) {
    protocol::ChainSetting shorter = setting_;
    shorter.parts = core::factor_smooth(core::Factored{setting_.parts}.value() / walked).powers;
    rest_ = std::make_unique<ChainWalker>(shorter, options_, protocol::Overrides{without_}, operations_);
  }
  try {
    rest_->attempt_var(problem, steps);
  } catch (const Error& error) {
    // The message must name the whole degree.
    if (error.kind() == Error::Kind::refused) refuse_order(spec());
    throw;
  }
}

}  // namespace esidh::detail
