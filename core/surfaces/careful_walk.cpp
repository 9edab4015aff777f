#include "core/surfaces/careful_walk.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/curves/points.hpp"
#include "core/surfaces/last_steps.hpp"

namespace esidh::core {
namespace {

using TwoPairs = Two<PointPair<Fp2>>;
using TwoPoints = Two<Theta<Fp2>>;
/// A step gives nothing if the walk goes on.
using Stop = std::optional<WalkOutcome>;

/// A step is made from points of the order 2^3.
constexpr int leaf_height = 3;

Fp2 product_of(const Theta<Fp2>& p) { return (p[0] * p[1]) * (p[2] * p[3]); }

/// The value of Y^2 on the curve.
Fp2 quartic(const Component<Fp2>& p, const Fp2& a) {
  return p.x * p.z * (square(p.x) + a * p.x * p.z + square(p.z));
}

bool have_one_x_var(const Component<Fp2>& p, const Component<Fp2>& q) {
  return (p.x * q.z).equals_var(q.x * p.z);
}

/// A 2-isogeny of one curve. Y is multiplied by the numerator of the derivative of its map on x.
struct CurveStep {
  Fp2 a;
  Fp2 kernel;
  /// For the kernel (0, 0), x + A + 1/x goes to y^2 = x (x - A - 2)(x - A + 2). In a Montgomery model of
  /// that, x is less `shift`, which is a root of this cubic, and over `root`, whose square is the cubic's
  /// slope there.
  Fp2 shift;
  Fp2 root;

  static CurveStep from_kernel_var(const Fp2& a, const Fp2& kernel) {
    if (!kernel.is_zero_var()) return {a, kernel, kernel, kernel};
    // The product of the three slopes is a square, so one of them is.
    const Fp2 two = twice(one(a.field()));
    if (const auto root = square_root_var((a + two) * (a - two))) return {a, kernel, kernel, *root};
    if (const auto root = square_root_var(a + two)) return {a, kernel, a + two, twice(*root)};
    return {a, kernel, a - two, twice(square_root(two - a))};
  }

  [[nodiscard]] Component<Fp2> image_var(const Component<Fp2>& p) const {
    const Fp2 xx = square(p.x);
    const Fp2 zz = square(p.z);
    const Fp2 xz = p.x * p.z;
    if (kernel.is_zero_var()) return {xx + (a - shift) * xz + zz, root * xz, p.y * root * (xx - zz)};
    return {kernel * xx - xz, xz - kernel * zz, p.y * kernel * (xx + zz - twice(kernel * xz))};
  }
  [[nodiscard]] Fp2 codomain_var() const {
    return kernel.is_zero_var() ? (twice(shift - a) + shift) * inverse_var(root)
                                : twice(one(a.field()) - twice(square(kernel)));
  }
  /// The factor by which Y^2 grows against the codomain's quartic.
  [[nodiscard]] Fp2 growth_var() const { return kernel.is_zero_var() ? root : inverse_var(kernel); }
};

class CarefulWalker {
 public:
  CarefulWalker(const ProductKernel& kernel, const SurfacePrograms& programs, KeptSteps& kept)
      : field_(kernel.curves[0].field()),
        programs_(programs),
        kept_(kept),
        steps_left_(kernel.length),
        curves_(kernel.curves),
        y_scale_(one(field_)),
        stack_{{StoredValue::of(field_, kernel.generators),
                kernel.length + (kernel.has_extra_torsion ? 2 : 0)}} {}

  WalkOutcome walk_var() {
    for (; steps_left_ > 0; --steps_left_) {
      if (const Stop stop = null_point_ ? step_from_jacobian_var() : step_from_product_var()) return *stop;
      if (stack_.size() > 1 && stack_.back().height == leaf_height) stack_.pop_back();
      for (Multiple& each : stack_) {
        kept_.steps.back()(each.points);
        --each.height;
      }
    }
    kept_.curves = {point_at(curves_[0]), point_at(curves_[1])};
    return WalkOutcome::product;
  }

 private:
  /// A multiple of the two generators, whose order is 2^height.
  struct Multiple {
    StoredValue points;
    int height;
  };

  /// Doubles down to the order 8, and leaves multiples on the way for later steps.
  const Multiple& leaf() {
    if (stack_.back().height <= leaf_height) return stack_.back();
    const StoredValue surface =
        null_point_ ? StoredValue::of(field_, ThetaSurface<Fp2>::from_null_point(*null_point_))
                    : StoredValue::of(field_, curves_);
    const Program& doubling = null_point_ ? programs_.theta.multiply : programs_.theta.multiply_first;
    while (stack_.back().height > leaf_height) {
      Multiple next = stack_.back();
      // A doubling costs about two evaluations, so the split leans towards those.
      for (int i = std::max(2 * (next.height - 2) / 5, 1); i > 0; --i, --next.height)
        next.points.update(doubling, surface);
      stack_.push_back(std::move(next));
    }
    return stack_.back();
  }

  Stop step_from_product_var() {
    // Entry i has the order 2^i, if the generators are sound.
    std::vector<TwoPairs> multiples{leaf().points.as<TwoPairs>()};
    for (int height = stack_.back().height; height > 0; --height) {
      const TwoPairs& last = multiples.back();
      multiples.push_back({doubled(last[0], curves_), doubled(last[1], curves_)});
    }
    std::ranges::reverse(multiples);
    const auto is_neutral = [](const PointPair<Fp2>& p) {
      return p[0].z.is_zero_var() && p[1].z.is_zero_var();
    };
    if (!std::ranges::all_of(multiples[0], is_neutral) || std::ranges::any_of(multiples[1], is_neutral))
      return WalkOutcome::wrong_order;

    const auto& [first, second] = multiples[1];
    if (have_one_x_var(first[0], second[0]) && have_one_x_var(first[1], second[1]))
      return WalkOutcome::dependent;
    Two<bool> spans{};
    for (int i = 0; i < 2; ++i)
      spans[i] =
          !first[i].z.is_zero_var() && !second[i].z.is_zero_var() && !have_one_x_var(first[i], second[i]);
    if (spans[0] != spans[1]) return WalkOutcome::not_isotropic;
    if (spans[0]) return glue_var(multiples);
    step_diagonally_var(multiples[1]);
    return std::nullopt;
  }

  void step_diagonally_var(const TwoPairs& kernel) {
    Two<CurveStep> steps;
    for (int i = 0; i < 2; ++i) {
      const Component<Fp2>& generator = kernel[0][i].z.is_zero_var() ? kernel[1][i] : kernel[0][i];
      steps[i] = CurveStep::from_kernel_var(curves_[i], generator.x * inverse_var(generator.z));
      curves_[i] = steps[i].codomain_var();
      y_scale_ = y_scale_ * steps[i].growth_var();
    }
    keep<PointPair<Fp2>>([steps](const PointPair<Fp2>& p) {
      return PointPair<Fp2>{steps[0].image_var(p[0]), steps[1].image_var(p[1])};
    });
  }

  /// Gives pairs of order 4 above two of order 2. Only the first has its Y.
  [[nodiscard]] std::optional<TwoPairs> halves_var(TwoPairs pairs) const {
    const Fp2 unit = one(field_);
    for (PointPair<Fp2>& p : pairs) {
      for (int i = 0; i < 2; ++i) {
        const Fp2 x = p[i].x * inverse_var(p[i].z);
        const auto distance = square_root_var(square(x) + twice(x * (x + curves_[i])) + unit);
        if (!distance) return std::nullopt;
        p[i] = {x + *distance, unit, unit};
      }
    }
    const auto y =
        square_root_var(y_scale_ * quartic(pairs[0][0], curves_[0]) * quartic(pairs[0][1], curves_[1]));
    if (!y) return std::nullopt;
    pairs[0][0].y = *y;
    return pairs;
  }

  /// Whether an isomorphism between the curves, over any field, matches the components of these two pairs of
  /// order 2. Only then does their gluing end on a product.
  [[nodiscard]] bool matches_isomorphism_var(const TwoPairs& kernel) const {
    Two<Component<Fp2>> ratios;
    for (int i = 0; i < 2; ++i) {
      const Fp2 first = kernel[0][i].x * inverse_var(kernel[0][i].z);
      const Fp2 second = kernel[1][i].x * inverse_var(kernel[1][i].z);
      // The x of the three points of order 2 add up to -A.
      ratios[i] = {twice(first) + second + curves_[i], first - second, first};
    }
    return have_one_x_var(ratios[0], ratios[1]);
  }

  Stop glue_var(const std::vector<TwoPairs>& multiples) {
    const std::optional<TwoPairs> above = multiples.size() > 2 ? multiples[2] : halves_var(multiples[1]);
    if (!above)
      return matches_isomorphism_var(multiples[1]) ? WalkOutcome::needs_extension : WalkOutcome::jacobian;
    const auto basis = GluingBasis<Fp2>::from_kernel((*above)[0], (*above)[1], curves_);
    const bool splits = mask_if_any_zero(basis.theta_of(multiples[0][0])) != 0;
    if (!splits && steps_left_ == 1) return WalkOutcome::jacobian;

    const bool has_leaf = !splits && std::ssize(multiples) > leaf_height;
    const TwoPairs& pairs = has_leaf ? multiples[leaf_height] : *above;
    ThetaIsogeny<Fp2> isogeny;
    if (const Stop stop =
            construct_var(isogeny, basis.trace_of(multiples[0][0]),
                          {basis.trace_of(pairs[0]), basis.trace_of(pairs[1])}, has_leaf, !splits))
      return stop;
    null_point_ = glued_null_point(isogeny);
    const auto image = [isogeny, basis](const PointPair<Fp2>& pair) {
      return isogeny.image_of_trace(basis.trace_of(pair));
    };
    if (splits) {
      // The true trace is twice the gluing's, and ends in 0.
      const Fp2 two = twice(one(field_));
      const Splitting splitting = split_var(isogeny, {two, two, two, Fp2(field_)});
      keep<PointPair<Fp2>>([=](const PointPair<Fp2>& pair) {
        return splitting.pair_of(image(pair), product_of(basis.theta_of(pair)));
      });
    } else if (splits_next_var()) {
      keep<PointPair<Fp2>>(image);
    } else {
      // No evaluation reads the evidence, so any elements will do for it.
      kept_.add(programs_.gluing.evaluate,
                StoredValue::of(field_, Gluing<Fp2>{{isogeny, y_scale_, y_scale_, y_scale_}, basis}));
    }
    return std::nullopt;
  }

  /// A step that ends on a product takes the coordinates themselves, since their squares lack the sign of the
  /// Y.
  [[nodiscard]] bool splits_next_var() const { return mask_if_any_zero(null_point_.value()) != 0; }

  /// Keeps a step that no program computes.
  template <class Point, class Map>
  void keep(Map map) {
    kept_.steps.emplace_back([map](StoredValue& points) {
      const auto [first, second] = points.as<Two<Point>>();
      points = StoredValue::of(points.field(), std::array{map(first), map(second)});
    });
  }

  /// Makes a step from the traces of two points of order 8 if it `has_leaf`, and else of order 4.
  static Stop construct_var(ThetaIsogeny<Fp2>& isogeny, const Theta<Fp2>& null_trace, const TwoPoints& traces,
                            bool has_leaf, bool checks_pairing) {
    if (has_leaf) {
      const auto [first, second] = both_deltas(traces[0], traces[1]);
      if (!first.equals_var(second)) return WalkOutcome::not_isotropic;
      isogeny = ThetaIsogeny<Fp2>::from_traces(traces[0], traces[1]);
      return std::nullopt;
    }
    if (checks_pairing && mask_if_isotropic(null_trace, traces[0], traces[1]) == 0)
      return WalkOutcome::not_isotropic;
    const RootStep step = step_from_roots(null_trace, traces[0]);
    isogeny = step.isogeny;
    return step.exists != 0 ? Stop() : WalkOutcome::needs_extension;
  }

  Stop step_from_jacobian_var() {
    const Theta<Fp2> null_trace = trace_of(null_point_.value());
    if (splits_next_var()) {
      const RootStep step = step_from_roots(null_trace);
      if (step.exists == 0) return WalkOutcome::needs_extension;
      null_point_ = step.isogeny.null_point();
      const Fp2 unit = one(field_);
      keep<Theta<Fp2>>(
          [step, splitting = split_var(step.isogeny, {unit, unit, unit, unit})](const Theta<Fp2>& p) {
            return splitting.pair_of(step.isogeny.image_of_trace(trace_of(p)), product_of(p));
          });
      return std::nullopt;
    }
    if (steps_left_ == 1) return WalkOutcome::jacobian;
    const auto points = leaf().points.as<TwoPoints>();
    ThetaIsogeny<Fp2> isogeny;
    if (const Stop stop = construct_var(isogeny, null_trace, {hadamard(points[0]), hadamard(points[1])},
                                        stack_.back().height == leaf_height, true))
      return stop;
    null_point_ = isogeny.null_point();
    if (splits_next_var()) {
      keep<Theta<Fp2>>([isogeny](const Theta<Fp2>& p) { return isogeny.image_of_trace(hadamard(p)); });
    } else {
      kept_.add(programs_.theta.evaluate, StoredValue::of(field_, isogeny));
    }
    return std::nullopt;
  }

  /// Goes on from the two factors of a step's codomain. The traces of the points before the step are
  /// `weights` times those that it multiplies by its inverses.
  Splitting split_var(const ThetaIsogeny<Fp2>& isogeny, const Theta<Fp2>& weights) {
    Splitting splitting(std::exchange(null_point_, std::nullopt).value());
    for (int i = 0; i < 2; ++i) curves_[i] = splitting.curve(i).x * inverse_var(splitting.curve(i).z);

    // The squares of the coordinates before the step follow from the image, so one image gives the new scale.
    const Theta<Fp2> dual = splitting.dual_of_order_4();
    const Fp2 divisor = twice(twice(product_of(isogeny.inverses)));
    const Fp2 tag_squared = product_of(hadamard(scaled(scaled(dual, weights), inverted(isogeny.inverses)))) *
                            inverse_var(square(square(divisor)));
    const PointPair<Fp2> image = splitting.pair_of(hadamard(dual), one(field_));
    y_scale_ = tag_squared * square(image[0].y) *
               inverse_var(quartic(image[0], curves_[0]) * quartic(image[1], curves_[1]));
    return splitting;
  }

  const Field& field_;
  const SurfacePrograms& programs_;
  KeptSteps& kept_;
  int steps_left_;
  std::optional<Theta<Fp2>> null_point_;  ///< It is there while the walk is on a Jacobian.
  Two<Fp2> curves_;                       ///< These two hold while it is on a product.
  Fp2 y_scale_;                           ///< The square of a pair's product of Y, over that of the true y.
  std::vector<Multiple> stack_;           ///< The generators come first, and their orders fall.
};

}  // namespace

void KeptSteps::add(const Program& evaluate, StoredValue isogeny) {
  steps.emplace_back(
      [&evaluate, isogeny = std::move(isogeny)](StoredValue& points) { points.update(evaluate, isogeny); });
}

void KeptSteps::end_with(const Splitting& last) {
  splitting = last;
  curves = {last.curve(0), last.curve(1)};
}

Two<PointPair<Fp2>> KeptSteps::images(StoredValue points) const {
  for (const auto& step : steps) step(points);
  if (!splitting) return points.as<TwoPairs>();
  auto thetas = points.as<TwoPoints>();
  for (Theta<Fp2>& p : thetas) {
    for (const ThetaIsogeny<Fp2>& step : last_steps)
      p = step.image_of_trace(&step == last_steps.data() ? hadamard(p) : trace_of(p));
  }
  const Fp2 no_tag(points.field());
  return {splitting->pair_of(thetas[0], no_tag), splitting->pair_of(thetas[1], no_tag)};
}

WalkOutcome walk_carefully_var(const ProductKernel& kernel, const SurfacePrograms& programs,
                               KeptSteps& kept) {
  kept = {};
  return CarefulWalker(kernel, programs, kept).walk_var();
}

}  // namespace esidh::core
