#include "esidh/compression/compressed_key.hpp"

#include <algorithm>
#include <utility>

#include "esidh/keys/public_key.hpp"
#include "esidh/keys/random.hpp"

namespace esidh::detail {
namespace {

constexpr int least_hints = 4;
constexpr int most_hints = 256;

}  // namespace

CompressedLayout::CompressedLayout(const mpz_class& p, std::vector<core::PrimePower> order)
    : order_(std::move(order)) {
  // The first pair is always a basis of the 2-torsion. An odd order gives up the sign of A for its hint.
  const bool even = order_.front().ell == 2;
  radices_ = {even ? p : (p + 1) / 2, p};
  for (const core::PrimePower& power : order_) {
    const mpz_class q = power.value();
    radices_.insert(radices_.end(), {q, q, q + q / power.ell});
  }
  mpz_class range = 1;
  for (const mpz_class& radix : radices_) range *= radix;
  size_ = bytes_for(core::bit_length(range * (even ? 1 : least_hints) - 1));
  radices_.push_back(std::min<mpz_class>((mpz_class(1) << (8 * size_)) / range, even ? 1 : most_hints));
}

void CompressedLayout::write(std::span<std::uint8_t> out, const CompressedKey& key) const {
  std::vector<mpz_class> digits{key.a.real, key.a.imaginary};
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const auto& [p, q] = key.points[i];
    digits.insert(digits.end(), {p.u, p.v, q.v == 1 ? q.u : order_[i].value() + q.v / order_[i].ell});
  }
  mpz_class integer = key.hint;
  for (std::size_t i = digits.size(); i-- > 0;) integer = integer * radices_[i] + digits[i];
  std::ranges::fill(out, 0);
  mpz_export(out.data(), nullptr, -1, 1, 0, 0, integer.get_mpz_t());
}

CompressedKey CompressedLayout::read(Role owner, std::span<const std::uint8_t> bytes) const {
  mpz_class integer;
  mpz_import(integer.get_mpz_t(), bytes.size(), -1, 1, 0, 0, bytes.data());
  std::vector<mpz_class> digits(radices_.size());
  for (std::size_t i = 0; i < digits.size(); ++i)
    mpz_fdiv_qr(integer.get_mpz_t(), digits[i].get_mpz_t(), integer.get_mpz_t(), radices_[i].get_mpz_t());
  if (integer != 0) refuse_key(owner, "it is out of range for a compressed key");

  CompressedKey key{.a = {digits[0], digits[1]}, .hint = static_cast<int>(digits.back().get_si())};
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const mpz_class* const own = &digits[2 + 3 * i];
    const mpz_class beyond = own[2] - order_[i].value();
    key.points.push_back(
        {{{own[0], own[1]}, beyond < 0 ? Coordinates{own[2], 1} : Coordinates{1, beyond * order_[i].ell}}});
  }
  return key;
}

}  // namespace esidh::detail
