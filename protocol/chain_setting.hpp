#pragma once

#include <string_view>

#include "engine/operations/operations.hpp"
#include "protocol/chain_shape.hpp"
#include "protocol/overrides.hpp"
#include "strategies/planner.hpp"

namespace esidh::protocol {

/// All that the plans and costs of one isogeny from a given kernel depend on.
struct ChainSetting {
  mpz_class prime;
  std::vector<core::PrimePower> parts;
  int points = 0;  ///< So many are carried.
  Model model = Model::montgomery;
  bool keeps_steps = false;  ///< Points can be taken through it afterwards.
  ChainShape shape{};
  /// It is to be ready soon, and may run a little slower: it gets no search for the order of its parts, and
  /// no straight code for a prime that has pieces.
  bool is_hasty = false;

  /// The part that a plan walks. Without extra torsion, the last two steps take square roots instead.
  [[nodiscard]] std::vector<core::PrimePower> planned_parts() const;
};

// All of these throw Error.

/// Refuses more than `most` points.
int checked_points(std::size_t points, std::size_t most);
/// A chain has no variant, so this refuses one that was asked for.
void refuse_variant(bool is_asked_for);

/// Reads an expression for a prime that is 3 mod 4.
mpz_class read_chain_prime(std::string_view prime);
/// The first two are expressions. In dimension two, the degree 2^n stands for (2^n, 2^n).
ChainSetting read_chain_setting(std::string_view prime, std::string_view degree, int points, Model model,
                                ChainShape shape = {});
/// The same for an isogeny that keeps its steps. Its curve may be ordinary, so any smooth degree will do.
ChainSetting read_isogeny_setting(std::string_view prime, std::string_view degree);
/// The same for a chain of (2,2)-isogenies. Its curves may be ordinary.
ChainSetting read_product_setting(std::string_view prime, std::size_t length, int points, Model model,
                                  bool extra_torsion);
/// The part of p + 1 whose primes a chain can have, as an expression. In dimension two, it is the highest
/// power of 2 that leaves room for extra torsion.
std::string default_chain_degree(std::string_view prime, ChainShape shape = {});

engine::Repertoire repertoire_of(const ChainSetting& setting);
/// The operations, from the workshop that is kept for the prime.
std::shared_ptr<const engine::Operations> kept_operations(const ChainSetting& setting, Backend backend,
                                                          bool batches = false);
strategies::PhaseSpec describe_chain(const ChainSetting& setting);
strategies::Planner chain_planner(const ChainSetting& setting, strategies::CostModel costs, Schedule schedule,
                                  const Overrides& overrides = {});

}  // namespace esidh::protocol
