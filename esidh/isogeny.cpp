#include "esidh/isogeny.hpp"

#include <algorithm>
#include <utility>

#include "esidh/chains/chain_keeper.hpp"
#include "esidh/chains/elements.hpp"
#include "esidh/exchange/resources.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"

namespace esidh {
namespace {

/// Calls `use` on as many items at a time as can share the lanes.
template <class Item, class Use>
void in_groups(const std::vector<Item>& items, Use use) {
  for (std::size_t first = 0; first < items.size(); first += fp_asm::max_width)
    use(std::span(items).subspan(first, std::min<std::size_t>(fp_asm::max_width, items.size() - first)));
}

/// Gives two fractions for each x: f(x), and f'(x) times the factor that goes with that x.
std::vector<Bytes> values_and_slopes_var(const detail::MadeIsogeny& isogeny,
                                         const std::vector<std::array<core::Fp2, 2>>& xs_and_factors) {
  const core::Fp2 zero(isogeny.domain_a.field());
  const core::Fp2 unit = one(zero.field());
  std::vector<core::Tangent<core::Fp2>> tangents;
  tangents.reserve(xs_and_factors.size());
  for (const auto& [x, factor] : xs_and_factors) tangents.push_back({{x, factor}, {unit, zero}});
  isogeny.evaluate(std::span(tangents));
  std::vector<core::XPoint<core::Fp2>> fractions;
  for (const auto& [x, z] : tangents) {
    fractions.push_back({x.value, z.value});
    fractions.push_back({x.slope.value() * z.value - x.value * z.slope.value(), square(z.value)});
  }
  return detail::written_var(fractions);
}

}  // namespace

struct __attribute__((visibility("hidden"))) Isogeny::State : detail::MadeIsogeny {
  /// Every computation starts with this.
  [[nodiscard]] const core::Field& checked_field() const {
    detail::require_stack_for(domain_a.field().prime());
    return domain_a.field();
  }
};

Isogeny::Isogeny(std::shared_ptr<const State> state) : state_(std::move(state)) {}

std::size_t Isogeny::element_size() const { return state_->codomain_a.size(); }
const Bytes& Isogeny::curve_a() const { return state_->codomain_a; }

Bytes Isogeny::kernel_x() const try {
  return detail::written(state_->kernel_x);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Isogeny::curve_b_var() const try {
  static_cast<void>(state_->checked_field());
  return detail::written(state_->lift_var().b);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Isogeny::leading_coefficient() const try {
  static_cast<void>(state_->checked_field());
  return detail::written(state_->leading_coefficient());
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Isogeny::image_x_var(std::span<const std::uint8_t> x) const try {
  return images_x_var({Bytes(x.begin(), x.end())})[0];
} catch (const std::exception&) {
  support::rethrow_as_error();
}

CurvePoint Isogeny::image_var(const CurvePoint& point) const try {
  return images_var({point})[0];
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<Bytes> Isogeny::images_x_var(const std::vector<Bytes>& points_x) const try {
  const core::Field& field = state_->checked_field();
  std::vector<Bytes> images;
  in_groups(points_x, [&](std::span<const Bytes> group) {
    std::vector<core::XPoint<core::Fp2>> points;
    for (const Bytes& x : group) points.push_back(point_at(detail::read_element(field, x, "a point")));
    state_->evaluate(std::span(points));
    std::ranges::move(detail::written_var(points), std::back_inserter(images));
  });
  return images;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<Isogeny::Slope> Isogeny::slopes_var(const std::vector<Bytes>& points_x) const try {
  const core::Field& field = state_->checked_field();
  std::vector<Slope> slopes;
  in_groups(points_x, [&](std::span<const Bytes> group) {
    std::vector<std::array<core::Fp2, 2>> given;
    for (const Bytes& x : group) given.push_back({detail::read_element(field, x, "a point"), one(field)});
    const std::vector<Bytes> both = values_and_slopes_var(*state_, given);
    for (std::size_t i = 0; i < group.size(); ++i) slopes.push_back({both[2 * i], both[2 * i + 1]});
  });
  return slopes;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<CurvePoint> Isogeny::images_var(const std::vector<CurvePoint>& points) const try {
  const core::Field& field = state_->checked_field();
  std::vector<CurvePoint> images;
  in_groups(points, [&](std::span<const CurvePoint> group) {
    std::vector<std::array<core::Fp2, 2>> given;
    for (const CurvePoint& point : group) {
      // Any x can stand in for the neutral element, whose image is known.
      const auto [x, y] = detail::read_point(state_->domain_a, point, "a point")
                              .value_or(core::GroupLaw::Affine{one(field), one(field)});
      given.push_back({x, y * state_->lift_var().factor});
    }
    const std::vector<Bytes> both = values_and_slopes_var(*state_, given);
    for (std::size_t i = 0; i < group.size(); ++i)
      images.push_back(group[i].is_neutral() ? CurvePoint() : CurvePoint{both[2 * i], both[2 * i + 1]});
  });
  return images;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

struct __attribute__((visibility("hidden"))) IsogenyMaker::State : detail::ChainKeeper {
  using ChainKeeper::ChainKeeper;
};

IsogenyMaker::IsogenyMaker(std::string_view prime, std::string_view degree, const Options& options,
                           const Workbench& workbench) try {
  if (options.model != Model::montgomery)
    support::fail_input("an isogeny that is kept has only the Montgomery formulas; leave the model out");
  state_ = std::make_unique<State>(protocol::read_isogeny_setting(prime, degree), options,
                                   protocol::Overrides::inside(workbench));
} catch (const std::exception&) {
  support::rethrow_as_error();
}
IsogenyMaker::IsogenyMaker(IsogenyMaker&&) noexcept = default;
IsogenyMaker& IsogenyMaker::operator=(IsogenyMaker&&) noexcept = default;
IsogenyMaker::~IsogenyMaker() = default;

std::size_t IsogenyMaker::element_size() const { return 2 * state_->field().bytes(); }

Isogeny IsogenyMaker::make_var(std::span<const std::uint8_t> curve_a,
                               std::span<const std::uint8_t> kernel_x) try {
  detail::require_stack_for(state_->field().prime());
  state_->plan_for_next_walk();
  const core::Field& field = state_->field();
  const auto made = std::make_shared<Isogeny::State>();
  state_->make_var(
      {detail::read_curve(field, curve_a), detail::read_element(field, kernel_x, "the kernel generator")},
      *made);
  return Isogeny(made);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Isogeny IsogenyMaker::dual_var(const Isogeny& isogeny) try {
  if (const auto& landing = isogeny.state_->landing)
    return Isogeny(std::static_pointer_cast<const Isogeny::State>(landing->original));
  detail::require_stack_for(state_->field().prime());
  state_->plan_for_next_walk();
  const auto made = std::make_shared<Isogeny::State>();
  state_->make_dual_var(isogeny.state_, *made);
  return Isogeny(made);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
