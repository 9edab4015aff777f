#include "esidh/product.hpp"

#include <map>

#include "core/curves/code_pages.hpp"
#include "esidh/chains/elements.hpp"
#include "esidh/chains/product_problem.hpp"
#include "esidh/chains/product_walker.hpp"
#include "esidh/exchange/teams.hpp"
#include "parallel/machine/stack.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {
namespace {

using detail::TwoCurves;

/// Takes `count` pairs through the steps, and writes them and the codomain with one inversion.
ProductChain::Image written_images_var(const core::KeptSteps& kept, std::vector<core::StoredValue> twos,
                                       std::size_t count) {
  std::vector<Bytes> all = detail::written_var(detail::fractions_of(kept, std::move(twos), count));
  ProductChain::Image image{{std::move(all[0]), std::move(all[1])}, {}};
  for (std::size_t i = 2; i < all.size(); i += 2)
    image.points.push_back({std::move(all[i]), std::move(all[i + 1])});
  return image;
}

}  // namespace

struct __attribute__((visibility("hidden"))) ProductIsogeny::State {
  std::shared_ptr<const engine::Operations> operations;  ///< The rest refers to it.
  TwoCurves domain;
  core::KeptSteps kept;
  TwoElements curves_a;
};

struct __attribute__((visibility("hidden"))) ProductChain::State {
  State(protocol::ChainSetting given, ExtraTorsion asked, const Options& chosen, const Workbench& workbench)
      : setting(std::move(given)),
        extra_torsion(asked),
        options(chosen),
        overrides(protocol::Overrides::inside(workbench)),
        operations(setting.points == 0
                       ? kept_operations(setting, options.backend)
                       : std::make_shared<engine::Operations>(repertoire_of(setting), options.backend)) {
    protocol::refuse_variant(options.variant != Variant::automatic);
    (void)detail::cores_for(options);
    setting.keeps_steps = setting.points == 0;
    if (asked != ExtraTorsion::detect) walker_for(asked == ExtraTorsion::yes);
    if (setting.points > 0) core::settle_code(operations->field());
  }

  /// It is null where there are no plans.
  detail::ProductWalker* walker_for(bool has_extra_torsion) {
    setting.shape.extra_torsion = has_extra_torsion;
    if (!detail::ProductWalker::serves(setting)) return nullptr;
    return &walkers.try_emplace(has_extra_torsion, setting, *operations, options, overrides).first->second;
  }

  [[nodiscard]] TwoCurves read_curves(const TwoElements& curves_a) const {
    return {detail::read_curve(operations->field(), curves_a[0]),
            detail::read_curve(operations->field(), curves_a[1])};
  }

  /// Gives the steps that the riders have still to pass.
  core::KeptSteps walk_var(const TwoCurves& curves, const std::array<CurvePair, 2>& generators,
                           std::vector<core::StoredValue>& riders) {
    detail::ProductProblem kernel(curves, generators, setting.parts[0].exponent, extra_torsion);
    kernel.detect_torsion_var(*operations);

    core::KeptSteps kept;
    detail::ProductWalker* const walker = walker_for(kernel.has_extra_torsion);
    auto outcome = walker == nullptr ? std::nullopt : walker->attempt(kernel, riders, kept);
    was_planned = outcome.has_value();
    threads_used = was_planned ? walker->threads_used() : 1;
    kernel.conclude_var(outcome, *operations, kept);
    return kept;
  }

  protocol::ChainSetting setting;
  ExtraTorsion extra_torsion;
  Options options;
  protocol::Overrides overrides;
  std::shared_ptr<const engine::Operations> operations;
  std::map<bool, detail::ProductWalker> walkers;  ///< The key says whether there is extra torsion.
  int threads_used = 0;
  bool was_planned = false;
};

ProductIsogeny::ProductIsogeny(std::shared_ptr<const State> state) : state_(std::move(state)) {}

std::size_t ProductIsogeny::element_size() const { return 2 * state_->operations->field().bytes(); }
const TwoElements& ProductIsogeny::curves_a() const { return state_->curves_a; }

std::vector<TwoElements> ProductIsogeny::images_x_var(std::span<const CurvePair> points) const try {
  parallel::require_stack(detail::product_stack);
  return written_images_var(state_->kept, detail::read_in_twos(state_->domain, points), points.size()).points;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

ProductChain::ProductChain(std::string_view prime, std::size_t length, std::size_t points,
                           ExtraTorsion extra_torsion, const Options& options,
                           const Workbench& workbench) try {
  const int carried = protocol::checked_points(points, max_points);
  state_ = std::make_unique<State>(protocol::read_product_setting(prime, length, carried, options.model,
                                                                  extra_torsion == ExtraTorsion::yes),
                                   extra_torsion, options, workbench);
} catch (const std::exception&) {
  support::rethrow_as_error();
}
ProductChain::ProductChain(ProductChain&&) noexcept = default;
ProductChain& ProductChain::operator=(ProductChain&&) noexcept = default;
ProductChain::~ProductChain() = default;

std::size_t ProductChain::element_size() const { return 2 * state_->operations->field().bytes(); }
int ProductChain::threads_used() const { return state_->threads_used; }
bool ProductChain::was_planned() const { return state_->was_planned; }

std::vector<std::string> ProductChain::notices() const try {
  std::vector<std::string> all;
  for (const auto& [has_extra_torsion, walker] : state_->walkers) {
    for (std::string& notice : walker.notices()) {
      if (std::ranges::count(all, notice) == 0) all.push_back(std::move(notice));
    }
  }
  return all;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

ProductChain::Image ProductChain::compute_var(const TwoElements& curves_a,
                                              const std::array<CurvePair, 2>& kernel,
                                              std::span<const CurvePair> points) try {
  if (std::ssize(points) != state_->setting.points) {
    support::fail_input("the chain was opened for {}, not {}; give that many",
                        support::counted(state_->setting.points, "point"), points.size());
  }
  parallel::require_stack(detail::product_stack);
  const TwoCurves curves = state_->read_curves(curves_a);
  std::vector<core::StoredValue> riders = detail::read_in_twos(curves, points);
  const core::KeptSteps kept = state_->walk_var(curves, kernel, riders);
  return written_images_var(kept, std::move(riders), points.size());
} catch (const std::exception&) {
  support::rethrow_as_error();
}

ProductIsogeny ProductChain::make_var(const TwoElements& curves_a,
                                      const std::array<CurvePair, 2>& kernel) try {
  if (!state_->setting.keeps_steps)
    support::fail_input("a chain that carries points keeps no steps; open one for 0 points");
  parallel::require_stack(detail::product_stack);
  auto made = std::make_shared<ProductIsogeny::State>();
  made->operations = state_->operations;
  made->domain = state_->read_curves(curves_a);
  std::vector<core::StoredValue> none;
  made->kept = state_->walk_var(made->domain, kernel, none);
  made->curves_a = written_images_var(made->kept, {}, 0).curves_a;
  return ProductIsogeny(std::move(made));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
