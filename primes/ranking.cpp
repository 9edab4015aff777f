#include "primes/ranking.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "core/torsion/parameter_set.hpp"
#include "engine/operations/builtin_costs.hpp"
#include "parallel/loop.hpp"
#include "parallel/topology.hpp"
#include "primes/default_degrees.hpp"
#include "primes/shape.hpp"
#include "protocol/exchange_plan.hpp"
#include "protocol/variants.hpp"

namespace esidh::primes {
namespace {

/// All primes get the planner's first guess, and this many of the best a context's whole search.
constexpr std::size_t finalists = 24;

/// It is 0 if no exchange runs on the prime.
int alice_exponent_of(const Candidate& candidate, const Space& space, const Ranking& ranking) {
  if (space.ells.empty() || space.ells.back() > core::max_ell) return 0;
  if (candidate.two < 2 || core::bit_length(space.value(candidate)) > core::max_prime_bits) return 0;
  return std::min(ranking.alice_exponent.value_or(balancing_exponent(space.odd_degree(candidate))),
                  candidate.two);
}

void predict(Proposal& proposal, const Space& space, const Ranking& ranking, std::int64_t effort) {
  const Candidate& candidate = proposal.candidate;
  protocol::Setting setting{space.value(candidate), {}};
  proposal.limb_products = WordShape(setting.prime).limb_products;
  if (proposal.alice_exponent == 0) return;

  setting.degrees[0] = {{2, proposal.alice_exponent}};
  setting.degrees[1] = space.odd_powers(candidate);
  // No race decides here, so that the order repeats.
  const protocol::CompiledSetting operations(setting, fp_asm::cheapest_backend(setting.prime));
  const strategies::CostModel costs = engine::builtin_costs(operations);
  protocol::ExchangePlanner planner(setting, costs, Schedule::graph, effort);
  const auto time_of = [&](Role role, Variant variant) {
    strategies::Time sum = 0;
    for (const protocol::Phase& phase : protocol::phases) {
      if (phase.role == role) sum += planner.planner(phase, variant).time(ranking.cores);
    }
    return sum;
  };
  strategies::Time bob = std::numeric_limits<strategies::Time>::max();
  for (const Variant variant : protocol::promising_variants(space.ells.size(), ranking.cores)) {
    // crt has the agreement of naive and, with two primes, a cheaper key generation.
    if (variant == Variant::naive && space.ells.size() == 2) continue;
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

std::vector<Proposal> unranked(const Search& search, const Ranking& ranking) {
  std::vector<Proposal> proposals(search.primes.size());
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    proposals[i].candidate = search.primes[i];
    proposals[i].alice_exponent = alice_exponent_of(search.primes[i], search.space, ranking);
  }
  return proposals;
}

std::vector<std::string> make_words(const Space& space, const Proposal& proposal) {
  if (proposal.alice_exponent == 0) return {};
  return {space.expression(proposal.candidate), "--alice-degree",
          "2^" + std::to_string(proposal.alice_exponent), "--bob-degree",
          core::Factored{space.odd_powers(proposal.candidate)}.to_string()};
}

std::vector<Proposal> ranked(const Search& search, const Ranking& ranking, const Watcher& watcher) {
  std::vector<Proposal> proposals = unranked(search, ranking);
  parallel::Team team(parallel::default_cores(), false);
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
