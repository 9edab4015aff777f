#include "primes/ranking.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "core/torsion/parameter_set.hpp"
#include "engine/builtin_costs.hpp"
#include "parallel/loop.hpp"
#include "parallel/topology.hpp"
#include "primes/make_parameters.hpp"
#include "primes/shape.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/variants.hpp"
#include "strategies/simulator.hpp"

namespace esidh::primes {
namespace {

/// All primes get the planner's first guess, and this many of the best a context's whole search.
constexpr std::size_t finalists = 24;

void predict(Proposal& proposal, const Space& space, const Ranking& ranking, std::int64_t effort) {
  const Candidate& candidate = proposal.candidate;
  protocol::Setting setting{space.value(candidate), {}};
  proposal.limb_products = WordShape(setting.prime).limb_products;
  if (candidate.two < 2 || core::bit_length(setting.prime) > core::max_prime_bits) return;
  const std::vector<Variant> variants = protocol::variants_for(space.ells.size());
  if (variants.empty() || space.ells.back() > core::max_ell) return;

  proposal.alice_exponent = std::min(
      ranking.alice_exponent.value_or(balancing_exponent(space.odd_degree(candidate))), candidate.two);
  setting.degrees[0] = {{2, proposal.alice_exponent}};
  for (std::size_t i = 0; i < space.ells.size(); ++i)
    setting.degrees[1].push_back({space.ells[i], candidate.exponents.at(i)});
  const protocol::CompiledSetting operations(setting, Backend::automatic);
  const strategies::CostModel costs = engine::builtin_costs(operations);
  const protocol::ExchangePlanner planner(setting, costs, Schedule::graph);
  const auto time_of = [&](Role role, Variant variant) {
    strategies::Time sum = 0;
    for (const protocol::Phase& phase : protocol::phases) {
      if (phase.role == role)
        sum += simulate(planner.plan(phase, variant, ranking.cores, effort), costs).total();
    }
    return sum;
  };
  strategies::Time bob = std::numeric_limits<strategies::Time>::max();
  for (const Variant variant : variants) {
    if (variant == Variant::naive) continue;  // crt has its agreement and a cheaper key generation.
    if (const auto time = time_of(Role::bob, variant); time < bob)
      std::tie(bob, proposal.variant) = std::pair{time, variant};
  }
  proposal.predicted_ms = static_cast<double>(time_of(Role::alice, Variant::sidh) + bob) / 1e9;
}

bool comes_first(const Proposal& a, const Proposal& b) {
  const auto key = [](const Proposal& each) {
    return std::tuple(each.predicted_ms == 0, each.predicted_ms, each.limb_products);
  };
  return key(a) < key(b);
}

}  // namespace

std::vector<Proposal> unranked(const Search& search) {
  std::vector<Proposal> proposals(search.primes.size());
  for (std::size_t i = 0; i < proposals.size(); ++i) proposals[i].candidate = search.primes[i];
  return proposals;
}

std::vector<Proposal> ranked(const Search& search, const Ranking& ranking, const Watcher& watcher) {
  std::vector<Proposal> proposals = unranked(search);
  parallel::Team team(parallel::available_cores(), false);
  const auto rank_first = [&](std::size_t count, std::int64_t effort) {
    parallel::for_each_index(team, count, [&](std::size_t i, int thread) {
      if (thread == 0) watcher.progress("ranking", static_cast<double>(i) / static_cast<double>(count));
      if (!watcher.interrupted()) predict(proposals[i], search.space, ranking, effort);
    });
    std::stable_sort(proposals.begin(), proposals.end(), comes_first);
  };
  rank_first(proposals.size(), 0);
  if (ranking.cores > 1) rank_first(std::min(finalists, proposals.size()), strategies::context_effort);
  return proposals;
}

}  // namespace esidh::primes
