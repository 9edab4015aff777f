#include "esidh/chain_batch.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "esidh/chains/batch_walker.hpp"
#include "esidh/exchange/resources.hpp"
#include "esidh/exchange/teams.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {

struct __attribute__((visibility("hidden"))) ChainBatch::State {
  State(protocol::ChainSetting given, ExtraTorsion asked, const Options& options, const Workbench& workbench)
      : setting(std::move(given)),
        extra_torsion(asked),
        schedule(options.schedule),
        overrides(protocol::Overrides::inside(workbench)),
        operations(kept_operations(setting, options.backend, /*batches=*/true)),
        team(detail::cores_for(options), options.oversubscribe, detail::falls_back(options, overrides)) {
    protocol::refuse_variant(options.variant != Variant::automatic);
    if (asked != ExtraTorsion::detect) walker_for(asked == ExtraTorsion::yes);
  }

  detail::BatchWalker& walker_for(bool has_extra_torsion) {
    setting.shape.extra_torsion = has_extra_torsion;
    return walkers
        .try_emplace(has_extra_torsion, setting, extra_torsion, operations, schedule, overrides, team.size())
        .first->second;
  }

  /// The first item that can be read decides.
  [[nodiscard]] bool expects_extra_torsion_var(const detail::BatchBuffers& buffers) const {
    for (std::size_t index = 0; extra_torsion == ExtraTorsion::detect && index < buffers.count; ++index) {
      try {
        const auto item =
            detail::BatchItem::read(buffers.inputs_of(index), *operations, setting, extra_torsion);
        item->detect_torsion_var();
        return item->has_extra_torsion();
      } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the walk reports that item.
      }
    }
    return extra_torsion == ExtraTorsion::yes;
  }

  void require_sizes(const detail::BatchBuffers& buffers) const {
    const auto require = [&](std::size_t bytes, std::size_t for_item, std::string_view name) {
      if (__uint128_t{buffers.count} * for_item != bytes) {
        support::fail_input("the buffer '{}' has {}; give {} for each of {}", name,
                            support::counted(bytes, "byte"), for_item,
                            support::counted(buffers.count, "item"));
      }
    };
    const std::size_t curves = setting.shape.dimension;
    const std::size_t element = 2 * operations->field().bytes();
    const std::size_t point = curves * curves * element;
    const auto& [count, in, out] = buffers;
    require(in.curves_a.size(), curves * element, "curves_a");
    require(in.kernels.size(), curves * point, "kernels");
    require(in.points.size(), setting.points * point, "points");
    require(out.curves_a.size(), curves * element, "curves_a");
    require(out.images_x.size(), setting.points * curves * element, "images_x");
    if (!out.neutral.empty()) require(out.neutral.size(), setting.points * curves, "neutral");
    if (!out.j_invariants.empty()) require(out.j_invariants.size(), curves * element, "j_invariants");
  }

  protocol::ChainSetting setting;
  ExtraTorsion extra_torsion;  ///< It is `yes` in dimension one.
  Schedule schedule;
  protocol::Overrides overrides;
  std::shared_ptr<const engine::Operations> operations;
  parallel::Team team;
  std::map<bool, detail::BatchWalker> walkers;  ///< The key says whether there is extra torsion.
  int threads_used = 0;
};

ChainBatch::ChainBatch(std::unique_ptr<State> state) : state_(std::move(state)) {}

ChainBatch::ChainBatch(std::string_view prime, std::string_view degree, std::size_t points,
                       const Options& options, const Workbench& workbench) try {
  protocol::ChainSetting setting = protocol::read_isogeny_setting(prime, degree);
  setting.points = protocol::checked_points(points, max_points);
  setting.model = options.model;
  setting.keeps_steps = false;
  state_ = std::make_unique<State>(std::move(setting), ExtraTorsion::yes, options, workbench);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

ChainBatch ChainBatch::of_products(std::string_view prime, std::size_t length, std::size_t points,
                                   ExtraTorsion extra_torsion, const Options& options,
                                   const Workbench& workbench) try {
  return ChainBatch(std::make_unique<State>(
      protocol::read_product_setting(prime, length, protocol::checked_points(points, max_points),
                                     options.model, extra_torsion == ExtraTorsion::yes),
      extra_torsion, options, workbench));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

ChainBatch::ChainBatch(ChainBatch&&) noexcept = default;
ChainBatch& ChainBatch::operator=(ChainBatch&&) noexcept = default;
ChainBatch::~ChainBatch() = default;

std::size_t ChainBatch::element_size() const { return 2 * state_->operations->field().bytes(); }
int ChainBatch::threads_used() const { return state_->threads_used; }

std::vector<std::string> ChainBatch::notices() const try {
  return state_->team.notices();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<BatchFailure> ChainBatch::compute_var(std::size_t count, const Inputs& inputs,
                                                  const Outputs& outputs) try {
  detail::require_stack_for(state_->setting.prime);
  const detail::BatchBuffers buffers{count, inputs, outputs};
  state_->require_sizes(buffers);
  std::vector<BatchFailure> failures;
  if (count == 0) return failures;
  std::vector<std::size_t> left(count);
  std::iota(left.begin(), left.end(), 0);
  const bool expected = state_->expects_extra_torsion_var(buffers);
  state_->threads_used = state_->walker_for(expected).walk_var(state_->team, buffers, left, failures);
  if (!left.empty()) state_->walker_for(!expected).walk_var(state_->team, buffers, left, failures);
  std::ranges::sort(failures, {}, &BatchFailure::index);
  return failures;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
