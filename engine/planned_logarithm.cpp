#include "engine/planned_logarithm.hpp"

#include "strategies/trees/strategy.hpp"

namespace esidh::engine {

core::Logarithm planned_logarithm(const core::UnitCircle& circle, core::PrimePower order) {
  // The costs are in halves of a product in Fp, which has about the cost of a square there.
  const core::Program& power = circle.power_program(order.ell);
  const bool over_fp = power.over() == core::Over::fp;
  strategies::TreeCosts costs;
  costs.evaluate = 5;
  costs.multiply = core::Logarithm::width_for(order) *
                   (power.counts().mul * (over_fp ? 2 : 5) + power.counts().sqr * (over_fp ? 2 : 4));
  const int windows = core::Logarithm::windows_for(order);
  strategies::Strategy strategy(windows - 1);
  strategies::StrategyTable(windows, costs).fill(strategy, {windows});
  return {circle, order, list_notation(strategy)};
}

SmoothLogarithm::SmoothLogarithm(const core::UnitCircle& circle, std::vector<core::PrimePower> order)
    : circle_(circle), order_(std::move(order)) {
  for (const core::PrimePower& power : order_) parts_.push_back(planned_logarithm(circle, power));
}

std::vector<SmoothLogarithm::Residues> SmoothLogarithm::residues_var(std::span<const core::Fp2> zs) const {
  std::vector<Residues> all(zs.size(), std::vector<mpz_class>());
  for (std::size_t part = 0; part < order_.size(); ++part) {
    core::Factored others{order_};
    others.powers[part].exponent = 0;
    std::vector raised(zs.begin(), zs.end());
    circle_.raise_var(raised, others);
    const std::vector<std::optional<mpz_class>> found = parts_[part].of_var(raised);
    for (std::size_t i = 0; i < zs.size(); ++i)
      all[i] && found[i] ? all[i]->push_back(*found[i]) : all[i].reset();
  }
  return all;
}

std::optional<mpz_class> SmoothLogarithm::quotient(const std::vector<mpz_class>& of_z,
                                                   const std::vector<mpz_class>& of_base) const {
  mpz_class k = 0;
  mpz_class modulus = 1;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const mpz_class common = gcd(of_base[i], order_[i].value());
    if (of_z[i] % common != 0) return std::nullopt;
    // This prime's share of the base's order.
    const mpz_class share = order_[i].value() / common;
    const mpz_class wanted = of_z[i] / common * core::inverse_modulo(of_base[i] / common, share);
    k += modulus * core::residue((wanted - k) * core::inverse_modulo(modulus, share), share);
    modulus *= share;
  }
  return k;
}

}  // namespace esidh::engine
