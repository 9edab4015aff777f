#include "core/curves/backend_race.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>

#include "core/curves/code_pages.hpp"
#include "core/curves/lap.hpp"
#include "core/fp_asm/cpu.hpp"
#include "support/errors.hpp"
#include "support/fork_safe.hpp"
#include "support/text.hpp"

namespace esidh::core {
namespace {

/// This outlasts the time in which a CPU wakes its vector units and settles its clock.
constexpr double race_seconds = 0.003;
constexpr int least_laps = 3;
constexpr double clear_lead = 1.05;

struct Entrant {
  Entrant(const mpz_class& p, Backend backend) : field(p, backend) { settle_code(field); }

  Field field;
  Lap lap{field};
};

struct Winner {
  mpz_class p;
  Backend backend;
};

/// A search may open many primes, so their winners are spread over this many lists.
constexpr unsigned long winner_lists = 251;
constinit std::array<support::KeptList<Winner>, winner_lists> winners;
/// Two races at once would disturb each other.
constinit support::ForkSafeMutex race_track;

Backend raced_backend(const mpz_class& p) {
  support::KeptList<Winner>& list = winners.at(mpz_fdiv_ui(p.get_mpz_t(), winner_lists));
  const std::lock_guard lock(race_track);
  if (const Winner* known = list.find([&](const Winner& each) { return each.p == p; })) return known->backend;
  std::vector<Racer> racers;
  for (const Backend backend : fp_asm::candidate_backends(p))
    racers.push_back(
        {backend, [entrant = std::make_shared<Entrant>(p, backend)] { return entrant->lap.run(); }});
  return list.add({p, race_winner(racers, fp_asm::cheapest_backend(p))}).backend;
}

}  // namespace

bool auto_races() {
  const char* const variable = ::secure_getenv("ESIDH_AUTO");
  const std::string_view said = variable != nullptr ? variable : "";
  if (!said.empty() && said != "race" && said != "model")
    support::fail_input("ESIDH_AUTO cannot be {}; give race or model, or unset it", support::in_quotes(said));
  const mpz_class any_prime = 3;
  return fp_asm::candidate_backends(any_prime).size() > 1 &&
         (said.empty() ? !fp_asm::cpu_features().is_priced : said == "race");
}

Backend usable_backend(Backend asked, const mpz_class& p) {
  if (asked == Backend::automatic) return auto_races() ? raced_backend(p) : fp_asm::cheapest_backend(p);
  fp_asm::require_backend(asked, p);
  return asked;
}

Backend race_winner(std::span<const Racer> racers, Backend favourite) {
  std::vector best(racers.size(), std::numeric_limits<double>::infinity());
  double spent = 0;
  for (int laps = 0; laps < least_laps || spent < race_seconds; ++laps) {
    for (std::size_t i = 0; i < racers.size(); ++i) {
      const double seconds = racers[i].lap();
      spent += seconds;
      best[i] = std::min(best[i], seconds * (racers[i].backend == favourite ? 1 : clear_lead));
    }
  }
  return racers[std::ranges::min_element(best) - best.begin()].backend;
}

}  // namespace esidh::core
