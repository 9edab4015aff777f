#include "esidh/torsion.hpp"

#include "core/curves/backend_race.hpp"
#include "core/curves/code_pages.hpp"
#include "core/numbers/expression.hpp"
#include "core/points/roots.hpp"
#include "core/torsion/complete_pairings.hpp"
#include "core/torsion/first_basis.hpp"
#include "engine/planned_logarithm.hpp"
#include "esidh/chains/elements.hpp"
#include "esidh/exchange/resources.hpp"
#include "protocol/chain_setting.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"
#include "support/fork_safe.hpp"

namespace esidh {
namespace {

constexpr std::size_t max_table_mib = 1024;

}  // namespace

namespace detail {

/// What the orders of one prime share.
struct TorsionCode {
  explicit TorsionCode(const mpz_class& p)
      : field(p, core::usable_backend(Backend::automatic, p)),
        smooth_part{core::factor_smooth(p + 1).powers} {
    core::settle_code(field);
  }

  /// The process keeps that of the latest primes. Throws Error unless the expression gives a prime.
  static std::shared_ptr<const TorsionCode> kept(std::string_view prime) {
    constexpr std::size_t most_kept = 8;
    const auto& latest = support::once_per_process([] { return support::LatestFew<TorsionCode>(most_kept); });
    const mpz_class p = core::read_positive(prime, core::max_prime_bits);
    const auto is_it = [&](const TorsionCode& each) { return each.field.prime() == p; };
    const auto known = latest.find(is_it);
    return latest.keep(known ? known : std::make_shared<TorsionCode>(protocol::read_chain_prime(prime)),
                       is_it);
  }

  core::Field field;
  core::Factored smooth_part;  ///< It is that of p + 1.
  core::UnitCircle circle{field, smooth_part.powers};
  core::Multiplier multiplier{field};
  core::CubicalPrograms cubical{field};
  core::RootFinder root_finder{field};
};

}  // namespace detail

using detail::TorsionCode;

struct __attribute__((visibility("hidden"))) Torsion::State {
  State(std::shared_ptr<const TorsionCode> kept, core::Factored n)
      : code(std::move(kept)), order(std::move(n)) {}

  /// Every computation on a curve starts with this.
  [[nodiscard]] core::Fp2 curve(Element a) const {
    detail::require_stack_for(field.prime(), parallel::least_stack);
    return detail::read_curve(field, a);
  }

  [[nodiscard]] Bytes written(const mpz_class& n) const {
    Bytes bytes(2 * field.bytes());
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, n.get_mpz_t());
    return bytes;
  }

  template <class Value>
  [[nodiscard]] Value in_torsion(const std::optional<Value>& pairing) const {
    if (!pairing)
      support::refuse("a point's order does not divide {}; give points of that torsion", order.to_string());
    return *pairing;
  }

  [[nodiscard]] const engine::SmoothLogarithm& logarithm() const {
    std::size_t entries = 0;
    for (const core::PrimePower& power : order.powers) entries += std::size_t{1} * power.ell * power.exponent;
    if (field.fp2_limbs(entries) * sizeof(core::Limb) > max_table_mib << 20)
      support::fail_input("logarithms of this order need tables of over {} MiB; split the order",
                          max_table_mib);
    return tables.get([&] { return engine::SmoothLogarithm(code->circle, order.powers); });
  }

  /// The logarithms share the lanes. Each element has a name for its error.
  template <std::size_t Count>
  [[nodiscard]] std::array<std::vector<mpz_class>, Count> residues_var(
      const std::array<core::Fp2, Count>& zs, const std::array<const char*, Count>& names) const {
    const auto found = logarithm().residues_var(zs);
    std::array<std::vector<mpz_class>, Count> all;
    for (std::size_t i = 0; i < Count; ++i) {
      // The circle's formulas give anything for an element that is not on it.
      const auto& residues = found[i];
      if (!residues || !norm(zs[i]).equals_var(real(one(field))))
        support::refuse("the order of {} does not divide {}; give a root of unity of that order", names[i],
                        order.to_string());
      all[i] = *residues;
    }
    return all;
  }

  std::shared_ptr<const TorsionCode> code;
  core::Factored order;
  const core::Field& field = code->field;
  core::CompletePairings pairings{code->circle, order.powers, code->cubical};
  support::Lazy<engine::SmoothLogarithm> tables;
};

Torsion::Torsion(std::string_view prime, std::string_view order) try {
  auto code = TorsionCode::kept(prime);
  const mpz_class& p = code->field.prime();
  const mpz_class n = core::read_positive(order, core::max_prime_bits + 1);
  core::Factored factored = core::factor_smooth(n);
  if (n == 1 || factored.cofactor != 1 || (p + 1) % n != 0) {
    support::fail_input("the order cannot be {}; give a divisor of p+1 above 1, with primes up to {}",
                        support::in_quotes(order), core::max_ell);
  }
  state_ = std::make_shared<State>(std::move(code), std::move(factored));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Torsion::Torsion(std::string_view prime) try {
  const auto code = TorsionCode::kept(prime);
  state_ = std::make_shared<State>(code, code->smooth_part);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::size_t Torsion::element_size() const { return 2 * state_->field.bytes(); }

std::array<CurvePoint, 2> Torsion::basis_var(Element curve_a) const try {
  const core::Fp2 a = state_->curve(curve_a);
  if (!state_->code->multiplier.is_supersingular_var(a))
    support::refuse("the curve does not have (p+1)^2 points; give a supersingular one that has");
  const core::SquareRoots& square_roots = state_->code->root_finder.square_roots();
  const auto [xp, xq] = first_pair_var(a, state_->order.powers, state_->code->multiplier);
  const std::vector<core::Fp2> ys = square_roots.of(std::array{y_squared(xp, a), y_squared(xq, a)});
  return {{{detail::written(xp), detail::written(ys[0])}, {detail::written(xq), detail::written(ys[1])}}};
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Torsion::order_var(Element curve_a, Element x) const try {
  const core::StartCurve start(curve_with(state_->curve(curve_a), one(state_->field)));
  return state_->written(state_->code->multiplier.order_var(
      point_at(detail::read_element(state_->field, x, "the point")), state_->order.powers, start));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Torsion::weil_pairing_var(Element curve_a, const CurvePoint& p, const CurvePoint& q) const try {
  const core::Fp2 a = state_->curve(curve_a);
  return detail::written(state_->in_torsion(
      state_->pairings.weil_var(a, detail::read_point(a, p, "P"), detail::read_point(a, q, "Q"))));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Torsion::tate_pairing_var(Element curve_a, const CurvePoint& p, const CurvePoint& q) const try {
  const core::Fp2 a = state_->curve(curve_a);
  const auto value =
      state_->pairings.tate_var(a, detail::read_point(a, p, "P"), detail::read_point(a, q, "Q"));
  if (!value)
    support::refuse("the order of P does not divide {}; give a point of that torsion",
                    state_->order.to_string());
  return detail::written(*value);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Torsion::logarithm_var(Element value, Element base) const try {
  detail::require_stack_for(state_->field.prime(), parallel::least_stack);
  const std::array names{"the value", "the base"};
  const auto [of_value, of_base] =
      state_->residues_var(std::array{detail::read_element(state_->field, value, names[0]),
                                      detail::read_element(state_->field, base, names[1])},
                           names);
  const auto exponent = state_->logarithm().quotient(of_value, of_base);
  if (!exponent)
    support::refuse("the value is no power of the base; give a base whose order is a multiple of its own");
  return state_->written(*exponent);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::array<Bytes, 2> Torsion::coordinates_var(Element curve_a, const CurvePoint& r, const CurvePoint& p,
                                              const CurvePoint& q) const try {
  const core::Fp2 a = state_->curve(curve_a);
  const std::vector points{detail::read_point(a, r, "R"), detail::read_point(a, p, "P"),
                           detail::read_point(a, q, "Q")};
  const auto [of_basis, with_q, with_p] = state_->residues_var(
      state_->in_torsion(state_->pairings.weil_of_three_var(a, points[1], points[2], points[0])),
      {"a pairing", "a pairing", "a pairing"});
  for (std::size_t i = 0; i < of_basis.size(); ++i) {
    const int ell = state_->order.powers[i].ell;
    if (of_basis[i] % ell == 0) support::refuse("P and Q are dependent at the prime {}; give a basis", ell);
  }
  // e(R, Q) = e(P, Q)^a, and e(P, R) = e(P, Q)^b.
  const engine::SmoothLogarithm& logarithm = state_->logarithm();
  return {state_->written(logarithm.quotient(with_q, of_basis).value()),
          state_->written(logarithm.quotient(with_p, of_basis).value())};
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::vector<Bytes> Torsion::roots_var(const std::array<Element, 4>& f) const try {
  detail::require_stack_for(state_->field.prime(), parallel::least_stack);
  std::array<core::Fp2, 4> coefficients;
  std::ranges::transform(f, coefficients.begin(), [&](Element each) {
    return detail::read_element(state_->field, each, "a coefficient");
  });
  if (std::ranges::all_of(coefficients, &core::Fp2::is_zero_var))
    support::fail_input("every element is a root of 0; give another polynomial");
  std::vector<Bytes> roots;
  for (const core::Fp2& root : state_->code->root_finder.roots_var(coefficients))
    roots.push_back(detail::written(root));
  return roots;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
