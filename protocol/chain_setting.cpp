#include "protocol/chain_setting.hpp"

#include <utility>

#include "core/numbers/expression.hpp"
#include "support/errors.hpp"

namespace esidh::protocol {

int checked_points(std::size_t points, std::size_t most) {
  if (points > most) support::fail_input("a chain cannot carry {} points; give at most {}", points, most);
  return static_cast<int>(points);
}

void refuse_variant(bool is_asked_for) {
  if (is_asked_for) support::fail_input("a chain has no variant; leave that option out");
}

mpz_class read_chain_prime(std::string_view prime) {
  mpz_class p = core::read_positive(prime, core::max_prime_bits);
  if (!engine::Workshop::keeps(p) && mpz_probab_prime_p(p.get_mpz_t(), 25) == 0)
    support::refuse("{} is composite; give a prime", support::in_quotes(prime));
  if (p % 4 != 3 || p == 3)
    support::refuse("{} is not a prime above 3 that is 3 mod 4; give one that is", support::in_quotes(prime));
  return p;
}

ChainSetting read_chain_setting(std::string_view prime, std::string_view degree, int points, Model model,
                                ChainShape shape) {
  const mpz_class p = read_chain_prime(prime);
  const mpz_class order = core::read_positive(degree, core::max_prime_bits + 1);
  if (shape.dimension == 2) {
    if (mpz_popcount(order.get_mpz_t()) != 1)
      support::fail_input("in dimension two, the degree cannot be {}; give 2^n for n steps",
                          support::in_quotes(degree));
    return read_product_setting(prime, core::bit_length(order) - 1, points, model, shape.extra_torsion);
  }
  const core::Factored factored = core::factor_smooth(order);
  if (order == 1 || factored.cofactor != 1 || (p * p - 1) % order != 0) {
    support::fail_input("the degree cannot be {}; give a divisor of p^2-1 above 1, with primes up to {}",
                        support::in_quotes(degree), core::max_ell);
  }
  return {p, factored.powers, points, model};
}

ChainSetting read_isogeny_setting(std::string_view prime, std::string_view degree) {
  const mpz_class p = read_chain_prime(prime);
  const mpz_class order = core::read_positive(degree, core::max_prime_bits + 1);
  const core::Factored factored = core::factor_smooth(order);
  // No curve has more than (p + 1)^2 points.
  if (order == 1 || factored.cofactor != 1 || order > (p + 1) * (p + 1)) {
    support::fail_input(
        "the degree cannot be {}; give the order of a point, above 1 and with primes up to {}",
        support::in_quotes(degree), core::max_ell);
  }
  return {.prime = p, .parts = factored.powers, .keeps_steps = true};
}

ChainSetting read_product_setting(std::string_view prime, std::size_t length, int points, Model model,
                                  bool extra_torsion) {
  const mpz_class p = read_chain_prime(prime);
  if (model != Model::montgomery)
    support::fail_input("dimension two has no other curve model; leave that option out");
  // No curve has more than (p + 1)^2 points.
  const auto most =
      static_cast<std::size_t>(core::bit_length((p + 1) * (p + 1)) - 1 - (extra_torsion ? 2 : 0));
  if (length < 1 || length > most)
    support::fail_input("a chain for this prime cannot have {} steps; give 1 to {}", length, most);
  return {
      .prime = p, .parts = {{2, static_cast<int>(length)}}, .points = points, .shape = {2, extra_torsion}};
}

std::vector<core::PrimePower> ChainSetting::planned_parts() const {
  if (shape.dimension == 1 || shape.extra_torsion) return parts;
  if (parts[0].exponent <= 2)
    support::fail_input("without extra torsion, the last two steps have no plan; give a longer chain");
  return {{2, parts[0].exponent - 2}};
}

std::string default_chain_degree(std::string_view prime, ChainShape shape) {
  if (shape.dimension == 2) {
    const mpz_class order = read_chain_prime(prime) + 1;
    return "2^" + std::to_string(mpz_scan1(order.get_mpz_t(), 0) - 2);
  }
  return core::Factored{core::factor_small(core::read_positive(prime, core::max_prime_bits) + 1).powers}
      .to_string();
}

engine::Repertoire repertoire_of(const ChainSetting& setting) {
  return {.prime = setting.prime,
          .forms = engine::forms_of(setting.model),
          .parts = setting.parts,
          .dimension = setting.shape.dimension};
}

std::shared_ptr<const engine::Operations> kept_operations(const ChainSetting& setting, Backend backend,
                                                          bool batches) {
  const engine::Repertoire repertoire = repertoire_of(setting);
  const int largest_plain = setting.is_hasty ? engine::Operations::least_in_pieces - 1 : core::max_small_ell;
  auto workshop = engine::Workshop::kept({setting.prime, repertoire.forms, backend, batches, largest_plain});
  const auto is_bare = [](const engine::Workshop::Shelves& shelves) { return shelves.programs.empty(); };
  if (setting.is_hasty && setting.parts.size() > 2 && workshop->with_shelves(is_bare)) {
    // A degree with many primes is mostly one of many on its curve. So the code for the others is made now.
    constexpr int largest_foreseen = 1000;
    (void)engine::Operations(
        {.prime = setting.prime, .parts = core::factor_small(setting.prime + 1, largest_foreseen).powers},
        workshop);
  }
  return std::make_shared<engine::Operations>(repertoire, std::move(workshop));
}

strategies::PhaseSpec describe_chain(const ChainSetting& setting) {
  if (setting.shape.dimension == 2) {
    // Pairs ride in twos.
    return {.start = strategies::Start::given_kernel,
            .parts = setting.planned_parts(),
            .riders = (setting.points + 1) / 2,
            .finish = strategies::Finish::last_step,
            .keeps_steps = setting.keeps_steps,
            .dimension = 2,
            .preparation = std::nullopt};
  }
  return {.start = strategies::Start::given_kernel,
          .parts = setting.parts,
          .riders = setting.points,
          .finish = strategies::Finish::image,
          .is_free = true,
          .searches_order = !setting.is_hasty,
          .keeps_steps = setting.keeps_steps};
}

strategies::Planner chain_planner(const ChainSetting& setting, strategies::CostModel costs, Schedule schedule,
                                  const Overrides& overrides) {
  refuse_variant(overrides.variant != nullptr);
  if (overrides.strategies[0] || overrides.strategies[1])
    support::fail_input("a chain has no Alice and no Bob; give its strategy as strategy-in");
  return {describe_chain(setting),
          std::move(costs),
          {schedule, overrides.without},
          strategies::context_effort,
          overrides.chain_strategy};
}

}  // namespace esidh::protocol
