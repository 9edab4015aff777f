#pragma once

#include "core/torsion/descent.hpp"
#include "core/torsion/pairing.hpp"
#include "engine/planned_logarithm.hpp"
#include "esidh/compression/compressed_key.hpp"
#include "esidh/keys/public_key.hpp"
#include "parallel/team.hpp"

namespace esidh::detail {

/// Pair number n of a curve's candidates, in the order (0, 1), (0, 2), (1, 2), (0, 3) and so on.
std::array<int, 2> candidate_pair(int number);
/// A search for a basis gives up here. It has then failed with a probability below 2^-64.
inline constexpr int max_candidate_pairs = 128 * 127 / 2;

/// Compresses the keys of one party. Everything that it sees is public.
class Compressor {
 public:
  /// `order` is that of the key's points. Keeps references to the other arguments.
  Compressor(const std::vector<core::PrimePower>& order, const CompressedLayout& layout,
             const core::Elligator& elligator, const core::UnitCircle& circle);

  /// The key must be valid.
  [[nodiscard]] CompressedKey compress_var(const PublicKey& key, parallel::Team& team) const;

 private:
  /// The logarithms of a candidate's pairings with P and with Q, for each prime power.
  using Logarithms = std::array<std::vector<mpz_class>, 2>;
  struct Pairings;

  /// Finds those of the first `count` candidates, as far as they are not known yet.
  void find_logarithms_var(Pairings& shared, std::size_t count, parallel::Team& team) const;
  [[nodiscard]] bool is_basis_var(const Logarithms& u, const Logarithms& v) const;
  [[nodiscard]] std::vector<std::array<Coordinates, 2>> normalised_var(const Logarithms& u,
                                                                       const Logarithms& v) const;

  std::vector<core::PrimePower> order_;
  const CompressedLayout& layout_;
  const core::Elligator& elligator_;
  const core::UnitCircle& circle_;
  core::TatePairing pairing_;
  engine::SmoothLogarithm logarithm_;
};

}  // namespace esidh::detail
