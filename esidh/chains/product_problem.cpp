#include "esidh/chains/product_problem.hpp"

#include "esidh/chains/elements.hpp"
#include "support/errors.hpp"

namespace esidh::detail {
namespace {

/// Each element takes the room of the longest prime's, so the careful walk goes this deep.
constexpr std::size_t careful_stack = std::size_t{352} << 10;

/// `what` names the pair.
core::PointPair<core::Fp2> read_pair(const TwoCurves& curves, const CurvePair& pair, std::string_view what) {
  const core::Fp2 unit = one(curves[0].field());
  const core::Fp2 zero(unit.field());
  core::PointPair<core::Fp2> read;
  for (int i = 0; i < 2; ++i) {
    const auto point =
        read_point(curves[i], pair[i],
                   std::string(i == 0 ? "the first" : "the second") + " component of " + std::string(what));
    read[i] = point ? core::Component<core::Fp2>{point->x, unit, point->y}
                    : core::Component<core::Fp2>{unit, zero, zero};
  }
  return read;
}

void require_product(core::WalkOutcome outcome, const core::ProductKernel& kernel, ExtraTorsion asked) {
  const int n = kernel.length;
  switch (outcome) {
    case core::WalkOutcome::product: return;
    case core::WalkOutcome::jacobian:
      throw Error(
          Error::Kind::not_a_product,
          "the kernel is sound, but its codomain is a Jacobian; give one that ends on a product of curves");
    case core::WalkOutcome::wrong_order:
      if (asked == ExtraTorsion::detect)
        support::refuse(
            "the generators do not both have the order 2^{} or both 2^{}; give pairs of one of those orders",
            n + 2, n);
      support::refuse("a generator's order is not 2^{}; give pairs of exactly that order",
                      kernel.has_extra_torsion ? n + 2 : n);
    case core::WalkOutcome::dependent:
      support::refuse("the generators are dependent; give two that generate a group of the order 4^{}", n);
    case core::WalkOutcome::not_isotropic:
      support::refuse(
          "the kernel is not isotropic; give generators whose Weil pairing of the order 2^{} is 1", n);
    case core::WalkOutcome::needs_extension: break;
  }
  support::refuse("a step of this chain needs a square root that Fp2 lacks; use supersingular curves");
}

}  // namespace

ProductProblem::ProductProblem(const TwoCurves& given_curves, std::span<const CurvePair> given_generators,
                               int steps, ExtraTorsion asked)
    : ProductKernel{given_curves,
                    {read_pair(given_curves, given_generators[0], "the first generator"),
                     read_pair(given_curves, given_generators[1], "the second generator")},
                    steps,
                    asked == ExtraTorsion::yes},
      asked_(asked) {}

void ProductProblem::detect_torsion_var(const engine::Operations& operations) {
  if (asked_ != ExtraTorsion::detect) return;
  const core::StoredValue stored_curves = core::StoredValue::of(operations.field(), curves);
  core::StoredValue multiples = core::StoredValue::of(operations.field(), generators);
  for (int i = 0; i < length; ++i)
    multiples.update(operations.surfaces().theta.multiply_first, stored_curves);
  const auto first = multiples.as<core::PointPair<core::Fp2>>();
  has_extra_torsion = core::declassified((first[0].z.mask_if_zero() & first[1].z.mask_if_zero()) == 0);
}

void ProductProblem::conclude_var(std::optional<core::WalkOutcome> outcome,
                                  const engine::Operations& operations, core::KeptSteps& kept) const {
  if (!outcome) {
    outcome = walk_carefully_var(*this, operations.surfaces(), kept);
    core::wipe_stack(careful_stack);
  }
  require_product(*outcome, *this, asked_);
}

std::vector<core::StoredValue> read_in_twos(const TwoCurves& curves, std::span<const CurvePair> points) {
  std::vector<core::StoredValue> twos;
  for (std::size_t i = 0; i < points.size(); i += 2) {
    const core::PointPair<core::Fp2> first = read_pair(curves, points[i], "a point");
    twos.push_back(core::StoredValue::of(
        curves[0].field(),
        std::array{first, i + 1 < points.size() ? read_pair(curves, points[i + 1], "a point") : first}));
  }
  return twos;
}

std::vector<core::XPoint<core::Fp2>> fractions_of(const core::KeptSteps& kept,
                                                  std::vector<core::StoredValue> twos, std::size_t count) {
  std::vector<core::XPoint<core::Fp2>> fractions;
  fractions.reserve(2 + 4 * twos.size());
  fractions.assign(kept.curves.begin(), kept.curves.end());
  for (core::StoredValue& two : twos) {
    for (const core::PointPair<core::Fp2>& pair : kept.images(std::move(two))) {
      if (fractions.size() < 2 + 2 * count)
        fractions.insert(fractions.end(), {pair[0].without_y(), pair[1].without_y()});
    }
  }
  return fractions;
}

}  // namespace esidh::detail
