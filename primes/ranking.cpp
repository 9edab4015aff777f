#include "primes/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "core/torsion/parameter_set.hpp"
#include "primes/default_degrees.hpp"
#include "primes/shape.hpp"

namespace esidh::primes {
namespace {

using Plans = Forecaster::Plans;

/// Fewer different finalists than these say too little about what full plans gain over quick ones.
constexpr std::size_t telling_finalists = 5;
/// Until there are so many, the next prime is taken to gain this share more than any before it.
constexpr double unseen_gain = 0.003;

/// For so few cores, the full plans of all finalists take only a second or two.
constexpr int most_cores_planned_quickly = 4;

bool runs_an_exchange(const Space& space, const Candidate& candidate) {
  return !space.ells.empty() && space.ells.back() <= core::max_ell && candidate.two >= 2 &&
         core::bit_length(space.value(candidate)) <= core::max_prime_bits;
}

/// Gives Alice the largest degree that both parties reach in every prime. Lopsided primes have no say in it,
/// unless there are no others.
void even_out(const Space& space, std::vector<Proposal>& proposals) {
  const int balance = space.balance < max_bits ? space.balance : usual_balance;
  std::pair<bool, int> least{true, max_bits};
  for (const Proposal& each : proposals) {
    const int gap = std::abs(each.candidate.two - core::bit_length(space.odd_degree(each.candidate)));
    if (each.alice_exponent > 0) least = std::min(least, {gap > balance, each.alice_exponent});
  }
  for (Proposal& each : proposals) {
    if (each.alice_exponent == 0) continue;
    each.shortfall = std::max(least.second - each.alice_exponent, 0);
    each.alice_exponent = std::min(least.second, each.candidate.two);
  }
}

bool comes_first(const Proposal& a, const Proposal& b) {
  const auto key = [](const Proposal& each) {
    return std::tuple(each.alice_exponent == 0, each.shortfall, each.predicted_ms, each.limb_products);
  };
  return key(a) < key(b);
}

class Ranker {
 public:
  Ranker(Search& search, Forecaster& forecaster, const Watcher& watcher)
      : search_(search), forecaster_(forecaster), watcher_(watcher), proposals_(unranked(search)) {
    if (!fixed_exponent(search)) even_out(search.space, proposals_);
    for (std::size_t i = 0; i < proposals_.size(); ++i) {
      proposals_[i].limb_products = WordShape(search.space.value(search.primes[i])).limb_products;
      if (proposals_[i].alice_exponent > 0) order_.push_back(i);
    }
    search.forecasts.resize(search.primes.size());
  }

  std::vector<Proposal> rank(std::size_t places) && {
    if (!predict(order_, Plans::quick)) return {};
    std::ranges::stable_sort(order_, comes_first, [&](std::size_t i) -> auto& { return proposals_[i]; });
    if (forecaster_.cores() > 1 &&
        !plan_finalists(std::min({places, Ranking::most_finalists, order_.size()})))
      return {};
    std::ranges::stable_sort(proposals_, comes_first);
    return std::move(proposals_);
  }

 private:
  /// Goes down the order of the quick plans, for as long as a prime could still take one of the places.
  bool plan_finalists(std::size_t places) {
    if (!predict(std::span(order_).first(places), Plans::full)) return false;
    for (std::size_t done = places; done < order_.size() && is_contender(done, places); ++done) {
      if (!predict(std::span(order_).subspan(done, 1), Plans::full)) return false;
    }
    return true;
  }

  /// Whether the prime after `done` finalists would take a place, if its full plans gained as much as the
  /// best of theirs have.
  [[nodiscard]] bool is_contender(std::size_t done, std::size_t places) const {
    const auto time_of = [&](std::size_t place, Forecast Forecasts::* which) {
      return static_cast<double>((search_.forecasts[order_[place]].*which).picoseconds);
    };
    if (proposals_[order_[done]].shortfall > proposals_[order_[places - 1]].shortfall) return false;
    // A tie most likely has the very same plans, and should show the same time.
    if (time_of(done, &Forecasts::quick) == time_of(done - 1, &Forecasts::quick)) return true;
    if (done >= Ranking::most_finalists) return false;
    std::set<double> ratios;
    for (std::size_t place = 0; place < done; ++place)
      ratios.insert(time_of(place, &Forecasts::full) / time_of(place, &Forecasts::quick));
    Proposal hope = proposals_[order_[done]];
    hope.predicted_ms *= *ratios.begin() - (ratios.size() < telling_finalists ? unseen_gain : 0);
    const auto is_ahead = [&](std::size_t i) { return comes_first(proposals_[i], hope); };
    return static_cast<std::size_t>(std::ranges::count_if(std::span(order_).first(done), is_ahead)) < places;
  }

  /// Gives these primes their predictions, from the search's forecasts as far as it has them. It returns
  /// false after an interruption.
  bool predict(std::span<const std::size_t> primes, Plans plans) {
    const bool is_full = plans == Plans::full;
    const auto forecast_of = [&](std::size_t i) -> Forecast& {
      return is_full ? search_.forecasts[i].full : search_.forecasts[i].quick;
    };
    std::vector<std::size_t> unknown;
    std::ranges::copy_if(primes, std::back_inserter(unknown),
                         [&](std::size_t i) { return forecast_of(i).picoseconds == 0; });
    // A batch keeps all threads busy for about a second, which is all that a kill can lose.
    const std::size_t batch = static_cast<std::size_t>(forecaster_.threads()) * (is_full ? 3 : 16);
    for (std::size_t first = 0; first < unknown.size(); first += batch) {
      std::vector<protocol::Setting> settings;
      for (std::size_t i = first; i < std::min(first + batch, unknown.size()); ++i)
        settings.push_back(setting_of(proposals_[unknown[i]]));
      const auto done = static_cast<double>(primes.size() - unknown.size() + first);
      const std::vector<Forecast> forecasts = forecaster_.forecast(settings, plans, [&](double share) {
        watcher_.progress(
            is_full ? "planning the best" : "ranking",
            (done + share * static_cast<double>(settings.size())) / static_cast<double>(primes.size()));
      });
      for (std::size_t i = 0; i < forecasts.size(); ++i) forecast_of(unknown[first + i]) = forecasts[i];
      watcher_.advanced(search_);
      if (watcher_.interrupted()) return false;
    }
    for (const std::size_t i : primes) {
      proposals_[i].predicted_ms = static_cast<double>(forecast_of(i).picoseconds) / 1e9;
      proposals_[i].variant = forecast_of(i).variant;
      // The first guess for one core is the best.
      proposals_[i].has_full_plans = is_full || forecaster_.cores() == 1;
    }
    return true;
  }

  [[nodiscard]] protocol::Setting setting_of(const Proposal& proposal) const {
    protocol::Setting setting{search_.space.value(proposal.candidate), {}};
    setting.degrees[0] = {{2, proposal.alice_exponent}};
    setting.degrees[1] = search_.space.odd_powers(proposal.candidate);
    return setting;
  }

  Search& search_;
  Forecaster& forecaster_;
  const Watcher& watcher_;
  std::vector<Proposal> proposals_;  ///< They are in the order of the search.
  std::vector<std::size_t>
      order_;  ///< Those that run an exchange, at last in the order of their quick plans.
};

}  // namespace

std::size_t Ranking::places_for(std::size_t rows, int cores) {
  return cores <= most_cores_planned_quickly ? most_finalists : std::max(rows, telling_finalists);
}

std::optional<int> fixed_exponent(const Search& search) {
  if (search.alice_exponent || search.level.empty()) return search.alice_exponent;
  return level_named(search.level).alice_exponent;
}

std::vector<Proposal> unranked(const Search& search) {
  const std::optional<int> fixed = fixed_exponent(search);
  std::vector<Proposal> proposals;
  proposals.reserve(search.primes.size());
  for (const Candidate& candidate : search.primes) {
    Proposal& proposal = proposals.emplace_back(Proposal{candidate});
    if (!runs_an_exchange(search.space, candidate)) continue;
    proposal.alice_exponent =
        std::min(fixed ? *fixed : balancing_exponent(search.space.odd_degree(candidate)), candidate.two);
    if (fixed) proposal.shortfall = *fixed - proposal.alice_exponent;
  }
  return proposals;
}

std::vector<std::string> make_words(const Space& space, const Proposal& proposal) {
  if (proposal.alice_exponent == 0) return {};
  return {space.expression(proposal.candidate), "--alice-degree",
          "2^" + std::to_string(proposal.alice_exponent), "--bob-degree",
          core::Factored{space.odd_powers(proposal.candidate)}.to_string()};
}

bool drop_foreign_forecasts(Search& search, const Ranking& ranking, int cores) {
  const std::optional<int> fixed = fixed_exponent(search);
  std::string purpose = fmt::format("cores {}, Alice {}, build {}, back ends", cores,
                                    fixed ? fmt::format("2^{}", *fixed) : "by default", ranking.build);
  for (const fp_asm::BackendRecord& record : fp_asm::backends()) {
    if (record.runs_here()) purpose += fmt::format(" {}", record.name);
  }
  return std::exchange(search.forecasts_for, purpose) != purpose &&
         !std::exchange(search.forecasts, {}).empty();
}

std::vector<Proposal> ranked(Search& search, const Ranking& ranking, Forecaster& forecaster,
                             const Watcher& watcher) {
  drop_foreign_forecasts(search, ranking, forecaster.cores());
  return Ranker(search, forecaster, watcher).rank(ranking.places);
}

}  // namespace esidh::primes
