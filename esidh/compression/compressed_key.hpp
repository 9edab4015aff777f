#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/field/element.hpp"
#include "esidh/options.hpp"

namespace esidh::detail {

/// A point as [u]U + [v]V.
struct Coordinates {
  mpz_class u, v;
};

/// What a compressed key says.
struct CompressedKey {
  core::Gaussian a;
  /// For each prime power of the order: P and Q, up to a common unit. Q's v is 1, or else its u is, and then
  /// the prime divides its v.
  std::vector<std::array<Coordinates, 2>> points{};
  int hint = 0;  ///< Which pair of candidates is the basis; the last value stands for all later pairs.
};

/// The bytes of the compressed keys of one party: the digits of one integer, as docs/protocols.md lists
/// them.
class CompressedLayout {
 public:
  CompressedLayout(const mpz_class& p, std::vector<core::PrimePower> order);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int hints() const { return static_cast<int>(radices_.back().get_si()); }
  /// Whether a key can have this A. Of A and -A, one always fits.
  [[nodiscard]] bool fits(const core::Gaussian& a) const { return a.real < radices_.front(); }

  void write(std::span<std::uint8_t> out, const CompressedKey& key) const;
  /// Takes size() bytes. Throws Error if they are out of range.
  [[nodiscard]] CompressedKey read(Role owner, std::span<const std::uint8_t> bytes) const;

 private:
  std::vector<core::PrimePower> order_;
  std::vector<mpz_class> radices_;
  std::size_t size_;
};

}  // namespace esidh::detail
