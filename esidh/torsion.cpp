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

/// A pairing is raised to the small primes of p + 1, and a logarithm to those of the order.
std::vector<core::PrimePower> primes_of_circle(const mpz_class& p, const core::Factored& order) {
  std::vector<core::PrimePower> primes = core::cofactor_of(p).powers;
  std::ranges::copy_if(order.powers, std::back_inserter(primes),
                       [](core::PrimePower power) { return power.ell > core::max_small_ell; });
  return primes;
}

}  // namespace

struct __attribute__((visibility("hidden"))) Torsion::State {
  State(const mpz_class& p, core::Factored n)
      : order(std::move(n)),
        field(p, core::usable_backend(Backend::automatic, p)),
        circle(field, primes_of_circle(p, order)),
        multiplier(field),
        pairings(circle, order.powers),
        root_finder(field) {
    core::settle_code(field);
  }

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

  [[nodiscard]] core::Fp2 weil_var(const core::Fp2& a, const core::GroupLaw::Point& p,
                                   const core::GroupLaw::Point& q) const {
    const std::optional<core::Fp2> value = pairings.weil_var(a, p, q);
    if (!value)
      support::refuse("a point's order does not divide {}; give points of that torsion", order.to_string());
    return *value;
  }

  [[nodiscard]] const engine::SmoothLogarithm& logarithm() const {
    std::size_t entries = 0;
    for (const core::PrimePower& power : order.powers) entries += std::size_t{1} * power.ell * power.exponent;
    if (field.fp2_limbs(entries) * sizeof(core::Limb) > max_table_mib << 20)
      support::fail_input("logarithms of this order need tables of over {} MiB; split the order",
                          max_table_mib);
    return tables.get([&] { return engine::SmoothLogarithm(circle, order.powers); });
  }

  [[nodiscard]] std::vector<mpz_class> residues_var(const core::Fp2& z, std::string_view what) const {
    // The circle's formulas give anything for an element that is not on it.
    const bool on_circle = (z * conjugate(z)).equals_var(one(field));
    const auto residues = on_circle ? logarithm().residues_var(z) : std::nullopt;
    if (!residues)
      support::refuse("the order of {} does not divide {}; give a root of unity of that order", what,
                      order.to_string());
    return *residues;
  }

  core::Factored order;
  core::Field field;
  core::UnitCircle circle;
  core::Multiplier multiplier;
  core::CompletePairings pairings;
  core::RootFinder root_finder;
  support::Lazy<engine::SmoothLogarithm> tables;
};

Torsion::Torsion(std::string_view prime, std::string_view order) try {
  const mpz_class p = protocol::read_chain_prime(prime);
  const mpz_class n = core::read_positive(order, core::max_prime_bits + 1);
  core::Factored factored = core::factor_smooth(n);
  if (n == 1 || factored.cofactor != 1 || (p + 1) % n != 0) {
    support::fail_input("the order cannot be {}; give a divisor of p+1 above 1, with primes up to {}",
                        support::in_quotes(order), core::max_ell);
  }
  state_ = std::make_shared<State>(p, std::move(factored));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Torsion::Torsion(std::string_view prime) try {
  const mpz_class p = protocol::read_chain_prime(prime);
  state_ = std::make_shared<State>(p, core::Factored{core::factor_smooth(p + 1).powers});
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::size_t Torsion::element_size() const { return 2 * state_->field.bytes(); }

std::array<CurvePoint, 2> Torsion::basis_var(Element curve_a) const try {
  const core::Fp2 a = state_->curve(curve_a);
  if (!is_supersingular_var(curve_with(a, one(state_->field))))
    support::refuse("the curve does not have (p+1)^2 points; give a supersingular one that has");
  const auto [p, q] = lifted_var(first_basis_var(a, state_->order.powers), a);
  return {{{detail::written(p.x), detail::written(p.y)}, {detail::written(q.x), detail::written(q.y)}}};
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Torsion::order_var(Element curve_a, Element x) const try {
  const core::StartCurve start(curve_with(state_->curve(curve_a), one(state_->field)));
  return state_->written(state_->multiplier.order_var(
      point_at(detail::read_element(state_->field, x, "the point")), state_->order.powers, start));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Bytes Torsion::weil_pairing_var(Element curve_a, const CurvePoint& p, const CurvePoint& q) const try {
  const core::Fp2 a = state_->curve(curve_a);
  return detail::written(state_->weil_var(a, detail::read_point(a, p, "P"), detail::read_point(a, q, "Q")));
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
  const auto residues = [&](Element z, std::string_view what) {
    return state_->residues_var(detail::read_element(state_->field, z, what), what);
  };
  const auto exponent =
      state_->logarithm().quotient(residues(value, "the value"), residues(base, "the base"));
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
  const auto residues = [&](int first, int second) {
    return state_->residues_var(state_->weil_var(a, points[first], points[second]), "a pairing");
  };
  const std::vector<mpz_class> of_basis = residues(1, 2);
  for (std::size_t i = 0; i < of_basis.size(); ++i) {
    const int ell = state_->order.powers[i].ell;
    if (of_basis[i] % ell == 0) support::refuse("P and Q are dependent at the prime {}; give a basis", ell);
  }
  // e(R, Q) = e(P, Q)^a, and e(P, R) = e(P, Q)^b.
  const engine::SmoothLogarithm& logarithm = state_->logarithm();
  return {state_->written(logarithm.quotient(residues(0, 2), of_basis).value()),
          state_->written(logarithm.quotient(residues(1, 0), of_basis).value())};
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
  for (const core::Fp2& root : state_->root_finder.roots_var(coefficients))
    roots.push_back(detail::written(root));
  return roots;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
