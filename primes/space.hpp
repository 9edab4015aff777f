#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/numbers/integers.hpp"

namespace esidh::primes {

inline constexpr int max_bits = 16384;
inline constexpr int max_ells = 8;
inline constexpr int max_ell = 1'000'000;
inline constexpr std::uint32_t max_cofactor = 1'000'000'000;
/// An exchange is balanced if a and the bits of D differ by at most this.
inline constexpr int usual_balance = 32;
/// At a level, Bob's degree may have so many bits more than it needs.
inline constexpr int level_bob_margin = 8;

/// Both ends included.
struct Range {
  int low = 0;
  int high = max_bits;

  [[nodiscard]] bool has(int value) const { return low <= value && value <= high; }
  bool operator==(const Range&) const = default;
};

/// 2^two times the powers of a space's primes, times the cofactor, minus 1.
struct Candidate {
  int two = 0;
  std::array<int, max_ells> exponents{};
  std::uint32_t cofactor = 1;

  bool operator==(const Candidate&) const = default;
};

/// Every p = 2^a D f - 1 where D has each of `ells` at least once, and f is odd and coprime to D, that passes
/// the filters.
struct Space {
  std::vector<int> ells{};  ///< Ascending odd primes.
  Range bits{};
  Range two{};       ///< a.
  Range bob_bits{};  ///< These are the bits of D.
  std::uint32_t max_f = 1;
  Range limbs{};
  Range gamma{};                ///< The zero limbs of p + 1.
  Range spare_bits{};           ///< Unused in the top limb.
  int balance = max_bits;       ///< The most by which a and the bits of D may differ.
  int part_balance = max_bits;  ///< The most by which the bits of D's prime powers may differ.

  /// Sets the default filters, which keep to primes that suit an exchange: 4 divides p + 1, and the degrees
  /// and Bob's parts are of about one size. With `sizes_are_given`, the caller balances the two degrees
  /// itself.
  void keep_to_exchanges(bool sizes_are_given);

  /// The default of `part_balance` for its number of primes, which keeps the choices of exponents few.
  [[nodiscard]] int usual_part_balance() const;

  /// Raises `max_f` to 15, and on until the space should have some dozens of primes, as far as a larger
  /// cofactor fits.
  void widen_cofactor();

  /// Throws Error if it is malformed, if a range is empty, or if merely walking it would take hours.
  void check() const;

  /// These are the prime powers of D.
  [[nodiscard]] std::vector<core::PrimePower> odd_powers(const Candidate& candidate) const;
  [[nodiscard]] mpz_class odd_degree(const Candidate& candidate) const;
  [[nodiscard]] mpz_class value(const Candidate& candidate) const;
  /// Written like "2^320*3^94*5^67*7-1".
  [[nodiscard]] std::string expression(const Candidate& candidate) const;

  bool operator==(const Space&) const = default;
};

/// Candidates that differ only in their cofactor, from `first.cofactor` up to `last_cofactor`.
struct Cell {
  Candidate first;
  std::uint32_t last_cofactor = 0;
  std::uint32_t candidates = 0;  ///< The cofactors in that range that are odd and coprime to D.
};

/// Visits the cells that have a candidate, always in the same order, until `visit` returns false.
void for_each_cell(const Space& space, const std::function<bool(const Cell&)>& visit);

/// Alice's degree, and the primes that can stand beside a SIKE prime. A named level has the criteria of the
/// eSIDH paper's section 4.1. A number of bits has the like for a SIKE prime of that size.
struct Level {
  std::string name;       ///< It is that of the SIKE set, or the number.
  std::string paper_set;  ///< The eSIDH set that the paper proposes. A number has none.
  int alice_exponent = 0;
  Space space;
};

/// Finds a level by the name of either of its sets, or makes one from a number of bits. The primes of a
/// number leave room for `alice_exponent` in place of its own. Throws Error.
Level level_named(std::string_view name, std::optional<int> alice_exponent = {});

}  // namespace esidh::primes
