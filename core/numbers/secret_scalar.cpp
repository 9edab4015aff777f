#include "core/numbers/secret_scalar.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace esidh::core {
namespace {

/// Division by a public number below 2^31, without the CPU's divider, whose time depends on its operands.
class Divisor {
 public:
  explicit Divisor(Limb value) : value_(value), reciprocal_(~Limb{0} / value) {}

  /// Replaces n < 2^63 by its quotient, and returns the remainder.
  Limb divide(Limb& n) const {
    const auto estimate = static_cast<Limb>((WideLimb{n} * reciprocal_) >> 64);  // It is at most 1 too small.
    const Limb rest = n - estimate * value_;
    const Limb fits = ~mask_of((rest - value_) >> 63);
    n = estimate - fits;
    return rest - (value_ & fits);
  }

  Limb divide(Limbs& n, int limbs) const {
    Limb rest = 0;
    for (int i = limbs - 1; i >= 0; --i) {
      Limb high = (rest << 32) | (n[i] >> 32);
      Limb low = (divide(high) << 32) | (n[i] & 0xffffffff);
      rest = divide(low);
      n[i] = (high << 32) | low;
    }
    return rest;
  }

 private:
  Limb value_;
  Limb reciprocal_;
};

/// The largest power of ell below 2^31.
struct Chunk {
  explicit Chunk(int ell) {
    for (; value * ell < (Limb{1} << 31); value *= ell) ++digits;
  }
  Limb value = 1;
  int digits = 0;
};

}  // namespace

SecretScalar::SecretScalar(const mpz_class& bound)
    : degree_(to_limbs(bound)),
      bits_(bit_length(bound - 1)),
      limbs_((bits_ + 63) / 64),
      expansions_{{2, std::vector<std::uint32_t>(bits_)}} {}

SecretScalar::SecretScalar(const std::vector<PrimePower>& degree) : SecretScalar(Factored{degree}.value()) {
  for (const auto& [ell, exponent] : degree) {
    if (ell != 2) expansions_.push_back({ell, std::vector<std::uint32_t>(exponent)});
  }
}

bool SecretScalar::in_range(std::span<const std::uint8_t> bytes) const {
  Limbs m;
  const Limb beyond = read_limbs(m, bytes);
  Limb below = 0;
  for (std::size_t i = 0; i < m.size(); ++i)
    below = static_cast<Limb>((WideLimb{m[i]} - degree_[i] - below) >> 127);
  wipe(m.data(), sizeof m);
  return declassified((below & ~((beyond | (0 - beyond)) >> 63)) != 0);
}

bool SecretScalar::is_multiple(std::span<const std::uint8_t> bytes, int of) const {
  Limbs m;
  read_limbs(m, bytes);
  const Limb rest = Divisor(of).divide(m, limbs_);
  wipe(m.data(), sizeof m);
  return declassified(rest == 0);
}

void SecretScalar::load(std::span<const std::uint8_t> bytes) {
  Limbs m;
  for (auto& [ell, digits] : expansions_) {
    read_limbs(m, bytes);
    if (ell == 2) {
      for (int i = 0; i < bits_; ++i) digits[i] = (m[i / 64] >> (i % 64)) & 1;
      continue;
    }
    const Chunk chunk(ell);
    const Divisor by_chunk(chunk.value);
    const Divisor by_ell(ell);
    for (std::size_t i = 0; i < digits.size();) {
      Limb rest = by_chunk.divide(m, limbs_);
      const std::size_t end = std::min(i + chunk.digits, digits.size());
      for (; i < end; ++i) digits[i] = static_cast<std::uint32_t>(by_ell.divide(rest));
    }
  }
  wipe(m.data(), sizeof m);
}

void SecretScalar::clear() {
  for (Expansion& each : expansions_) wipe(each.digits.data(), std::span(each.digits).size_bytes());
}

const SecretScalar::Expansion& SecretScalar::expansion(int ell) const {
  const auto found = std::find_if(expansions_.begin(), expansions_.end(),
                                  [&](const Expansion& each) { return each.ell == ell; });
  assert(found != expansions_.end());
  return *found;
}

Limb SecretScalar::digits(int ell, int first, int last) const {
  const std::vector<std::uint32_t>& all = expansion(ell).digits;
  Limb value = 0;
  for (int i = last - 1; i >= first; --i) value = value * ell + (i >= 0 ? all[i] : 0);
  return value;
}

void SecretScalar::residue(Limbs& out, int ell, int count) const {
  const Chunk chunk(ell);
  out.fill(0);
  for (int first = (count - 1) / chunk.digits * chunk.digits; first >= 0; first -= chunk.digits) {
    WideLimb carry = digits(ell, first, std::min(first + chunk.digits, count));
    for (int i = 0; i < limbs_; ++i, carry >>= 64) {
      carry += WideLimb{out[i]} * chunk.value;
      out[i] = static_cast<Limb>(carry);
    }
  }
}

void SecretScalar::residue(Limbs& out, const mpz_class& modulus) const {
  const auto length = static_cast<mp_size_t>(mpz_size(modulus.get_mpz_t()));
  std::array<Limb, std::size_t{4} * max_limbs> scratch;
  if (mpn_sec_div_r_itch(limbs_, length) > std::ssize(scratch))
    throw std::logic_error("this GMP needs more scratch space");
  residue(out, 2, bits_);
  mpn_sec_div_r(out.data(), limbs_, mpz_limbs_read(modulus.get_mpz_t()), length, scratch.data());
  std::fill(out.begin() + length, out.end(), 0);
  wipe(scratch.data(), sizeof scratch);
}

}  // namespace esidh::core
