#include "esidh/chains/product_walker.hpp"

#include "core/surfaces/last_steps.hpp"
#include "esidh/exchange/teams.hpp"

namespace esidh::detail {
namespace {

using core::Fp2;
using core::Limb;
using core::StoredValue;
using TwoPairs = core::Two<core::PointPair<Fp2>>;
using TwoThetas = core::Two<core::Theta<Fp2>>;

/// The checks hold this many bytes of elements on the stack.
constexpr std::size_t checks_stack = 128 * sizeof(Fp2);

template <class Value>
StoredValue output_of(const engine::Run& run, std::size_t output) {
  constexpr std::size_t elements = sizeof(Value) / sizeof(Fp2);
  const core::Field& field = run.plan().operations().field();
  if (run.plan().workspace().items() > 1) {
    // A batch has no rows.
    int next = 0;
    return StoredValue::of(field, core::read_value<Value>([&] { return run.element(output, next++); }));
  }
  StoredValue copy(field, field.working_limbs(elements));
  std::copy_n(run.plan().output(output), field.working_limbs(elements), copy.data());
  return copy;
}

/// Whether two pairs are a basis of the points of order 8 on each curve.
Limb mask_if_glues(StoredValue leaf, const StoredValue& curves, const core::Program& doubling) {
  for (int i = 0; i < 2; ++i) leaf.update(doubling, curves);
  const auto [first, second] = leaf.as<TwoPairs>();
  Limb glues = ~Limb{0};
  for (int i = 0; i < 2; ++i) {
    // The points with y = 0 have the order 2, unless they are neutral.
    glues &= first[i].y.mask_if_zero() & second[i].y.mask_if_zero() & ~first[i].z.mask_if_zero() &
             ~second[i].z.mask_if_zero() &
             ~(first[i].x * second[i].z - second[i].x * first[i].z).mask_if_zero();
  }
  return glues;
}

/// The first kernel glues, and the evidence of each step vouches for the next kernel.
[[gnu::noinline]] std::optional<core::WalkOutcome> finish(const strategies::PhaseSpec& spec,
                                                          const engine::Run& run,
                                                          const core::ProductKernel& kernel,
                                                          std::vector<StoredValue>& riders,
                                                          core::KeptSteps& kept) {
  const core::Field& field = run.plan().operations().field();
  const core::SurfacePrograms& programs = run.plan().operations().surfaces();
  const std::size_t first_leaf = 1 + riders.size();
  Limb is_usual = mask_if_glues(output_of<TwoPairs>(run, first_leaf), StoredValue::of(field, kernel.curves),
                                programs.theta.multiply_first);
  const auto leaf = output_of<TwoThetas>(run, first_leaf + 1).as<TwoThetas>();
  const TwoThetas traces{core::hadamard(leaf[0]), core::hadamard(leaf[1])};
  const auto checked = output_of<core::CheckedStep<Fp2>>(run, 0).as<core::CheckedStep<Fp2>>();
  const core::ThetaIsogeny<Fp2>& last = checked.isogeny;
  is_usual &= ~checked.earlier.mask_if_zero() & ~core::mask_if_any_zero(last.inverses);
  core::Theta<Fp2> null_point = last.null_point();

  for (int step = 0; spec.keeps_steps && step + 1 < spec.run(0).count; ++step) {
    const std::size_t output = first_leaf + 2 + step;
    step == 0 ? kept.add(programs.gluing.evaluate, output_of<core::Gluing<Fp2>>(run, output))
              : kept.add(programs.theta.evaluate, output_of<core::ThetaIsogeny<Fp2>>(run, output));
  }
  kept.last_steps = {last};
  if (!kernel.has_extra_torsion) {
    const core::Theta<Fp2> null_trace = core::trace_of(null_point);
    const TwoThetas above{core::trace_of(last.image_of_trace(traces[0])),
                          core::trace_of(last.image_of_trace(traces[1]))};
    const core::RootStep first = core::step_from_roots(null_trace, above[0]);
    const core::RootStep second = core::step_from_roots(core::trace_of(first.isogeny.null_point()));
    is_usual &= ~checked.pairing.mask_if_zero() & core::mask_if_isotropic(null_trace, above[0], above[1]) &
                first.exists & second.exists & ~core::mask_if_any_zero(second.isogeny.inverses);
    kept.last_steps.insert(kept.last_steps.end(), {first.isogeny, second.isogeny});
    null_point = second.isogeny.null_point();
  }

  if (core::declassified(is_usual == 0)) return std::nullopt;
  const core::Splitting splitting(null_point);
  if (core::declassified(splitting.exists() == 0))
    return core::declassified(core::mask_if_product(null_point) == 0)
               ? std::optional(core::WalkOutcome::jacobian)
               : std::nullopt;
  kept.end_with(splitting);
  for (std::size_t i = 0; i < riders.size(); ++i) riders[i] = output_of<TwoThetas>(run, 1 + i);
  return core::WalkOutcome::product;
}

}  // namespace

bool ProductWalker::serves(const protocol::ChainSetting& setting) {
  return setting.parts[0].exponent >= (setting.shape.extra_torsion ? 2 : 4);
}

ProductWalker::ProductWalker(const protocol::ChainSetting& setting, const engine::Operations& operations,
                             const Options& options, const protocol::Overrides& overrides)
    : planner_(chain_planner(setting, overrides.costs_of(operations, setting.model).model, options.schedule,
                             overrides)),
      team_(team_for(options, overrides, std::array{&planner_})),
      runner_(planner_, team_, operations) {}

std::optional<core::WalkOutcome> ProductWalker::attempt(const core::ProductKernel& kernel,
                                                        std::vector<StoredValue>& riders,
                                                        core::KeptSteps& kept) {
  const std::vector<StoredValue> inputs = inputs_of(kernel, riders);
  const engine::Run run = runner_.run(team_, {.stored = inputs});
  threads_used_ = run.threads;
  return outcome_of(planner_.spec(), run, kernel, riders, kept);
}

std::vector<StoredValue> ProductWalker::inputs_of(const core::ProductKernel& kernel,
                                                  const std::vector<StoredValue>& riders) {
  const core::Field& field = kernel.curves[0].field();
  std::vector inputs{StoredValue::of(field, kernel.curves), StoredValue::of(field, kernel.generators)};
  inputs.insert(inputs.end(), riders.begin(), riders.end());
  return inputs;
}

std::optional<core::WalkOutcome> ProductWalker::outcome_of(const strategies::PhaseSpec& spec,
                                                           const engine::Run& run,
                                                           const core::ProductKernel& kernel,
                                                           std::vector<StoredValue>& riders,
                                                           core::KeptSteps& kept) {
  const auto outcome = finish(spec, run, kernel, riders, kept);
  core::wipe_stack(checks_stack);
  return outcome;
}

}  // namespace esidh::detail
