#include "esidh/chains/batch_items.hpp"

#include "esidh/chains/elements.hpp"
#include "esidh/chains/product_problem.hpp"
#include "esidh/chains/product_walker.hpp"
#include "esidh/exchange/c_calls.hpp"
#include "parallel/machine/stack.hpp"

namespace esidh::detail {
namespace {

class CyclicItem final : public BatchItem {
 public:
  CyclicItem(const ChainBatch::Inputs& own, const core::Field& field)
      : problem_{read_curve(field, own.curves_a), read_element(field, own.kernels, "the kernel generator")} {
    const std::size_t size = own.curves_a.size();
    for (std::size_t start = 0; start < own.points.size(); start += size)
      problem_.points.push_back(read_element(field, own.points.subspan(start, size), "a point"));
  }

  engine::Inputs inputs() override {
    curve_ = curve_with(problem_.a, one(problem_.a.field()));
    return {.curve = &curve_, .kernel = &problem_.kernel, .riders = problem_.points};
  }

  Fractions finish_var(const strategies::PhaseSpec& spec, const engine::Run* run, OwnWalker own) override {
    if (!problem_.take_result_var(spec, *run)) {
      problem_.take_detour_var(spec);
      // The batch's plan still fits after a move, but not after a first step.
      if (problem_.detour.value().degree() > 1) own().walk_on_var(problem_);
    }
    return std::exchange(problem_.fractions, {});
  }

 private:
  ChainProblem problem_;
  core::Curve<core::Fp2> curve_;
};

class ProductItem final : public BatchItem {
 public:
  ProductItem(const ChainBatch::Inputs& own, const engine::Operations& operations,
              const protocol::ChainSetting& setting, ExtraTorsion asked)
      : operations_(operations),
        setting_(setting),
        problem_({read_curve(operations.field(), own.curves_a.first(size_)),
                  read_curve(operations.field(), own.curves_a.last(size_))},
                 ListedPairs(own.kernels, size_).pairs, setting.parts[0].exponent, asked),
        riders_(read_in_twos(problem_.curves, ListedPairs(own.points, size_).pairs)) {}

  engine::Inputs inputs() override {
    stored_ = ProductWalker::inputs_of(problem_, riders_);
    return {.stored = stored_};
  }

  /// Generators with more or less torsion than the plan is for fail its checks.
  Fractions finish_var(const strategies::PhaseSpec& spec, const engine::Run* run,
                       OwnWalker /*own*/) override {
    core::KeptSteps kept;
    problem_.has_extra_torsion = setting_.shape.extra_torsion;
    const auto outcome =
        run == nullptr ? std::nullopt : ProductWalker::outcome_of(spec, *run, problem_, riders_, kept);
    if (!outcome) detect_torsion_var();
    if (has_extra_torsion() != setting_.shape.extra_torsion) return {};
    problem_.conclude_var(outcome, operations_, kept);
    return fractions_of(kept, std::move(riders_), setting_.points);
  }

  void detect_torsion_var() override { problem_.detect_torsion_var(operations_); }
  [[nodiscard]] bool has_extra_torsion() const override { return problem_.has_extra_torsion; }

 private:
  const engine::Operations& operations_;
  const protocol::ChainSetting& setting_;
  std::size_t size_ = 2 * operations_.field().bytes();
  ProductProblem problem_;
  std::vector<core::StoredValue> riders_;
  std::vector<core::StoredValue> stored_;
};

}  // namespace

std::unique_ptr<BatchItem> BatchItem::read(const ChainBatch::Inputs& own,
                                           const engine::Operations& operations,
                                           const protocol::ChainSetting& setting, ExtraTorsion asked) {
  if (setting.shape.dimension == 1) return std::make_unique<CyclicItem>(own, operations.field());
  parallel::require_stack(product_stack);
  return std::make_unique<ProductItem>(own, operations, setting, asked);
}

}  // namespace esidh::detail
