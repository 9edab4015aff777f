#include "core/field.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/fp_asm/cpu.hpp"
#include "core/fp_asm/generator.hpp"
#include "core/integers.hpp"
#include "core/lanes.hpp"
#include "core/portable.hpp"

namespace esidh::core {
namespace {

using fp_asm::Limbs;

mpz_class limb_power(int limbs) { return mpz_class(1) << (64UL * limbs); }

/// W/p, rounded down, and capped where more makes no difference.
int headroom(const mpz_class& p, int limbs) {
  const mpz_class ratio = limb_power(limbs) / p;
  constexpr int cap = 1 << 24;
  return ratio > cap ? cap : static_cast<int>(ratio.get_si());
}

}  // namespace

Backend Field::best_backend() {
  return fp_asm::cpu_features().runs_generated_kernels() ? Backend::adx : Backend::portable;
}

fp_asm::Modulus Field::layout_for(const mpz_class& p) {
  fp_asm::Modulus m;
  // A prime with fewer than two spare bits gets one more limb, and so the same lazy kernels as all others.
  m.limbs = (bit_length(p) + 63) / 64;
  if (headroom(p, m.limbs) < Bounds::min_headroom) ++m.limbs;
  m.extra_row = headroom(p, m.limbs) < Bounds::ample_headroom;
  m.zero_limbs = static_cast<int>(mpz_scan0(p.get_mpz_t(), 0) / 64);
  return m;
}

fp_asm::Modulus Field::modulus_for(const mpz_class& p) {
  if (p < 3 || p % 4 != 3 || bit_length(p) > max_bits) {
    throw std::invalid_argument("a field needs a prime p = 3 mod 4 of at most 1536 bits");
  }
  fp_asm::Modulus m = layout_for(p);
  m.p = to_limbs(p);
  m.p_plus_1 = to_limbs(p + 1);
  m.minus_inverse = to_limbs(inverse_modulo(-p, limb_power(1)))[0];
  m.r_cubed = to_limbs(limb_power(3 * m.rows()) % p);
  return m;
}

Field::Field(const mpz_class& p, Backend backend)
    : prime_(p),
      kernels_{modulus_for(p), {}, {}},
      bounds_(headroom(p, limbs()), kernels_.modulus.extra_row),
      bytes_((bit_length(p) + 7) / 8),
      one_(to_limbs(limb_power(kernels_.modulus.rows()) % p)),
      r_squared_(to_limbs(limb_power(2 * kernels_.modulus.rows()) % p)) {
  for (int k = 0; k <= bounds_.limit(); ++k) multiples_.push_back(to_limbs(k * p));
  use_portable_kernels(kernels_);
  if ((backend == Backend::avx2 ? best_backend() : backend) == Backend::adx)
    code_ = fp_asm::generate_kernels(kernels_);
  if (backend == Backend::avx2) lanes_ = Lanes::open(*this);
  if (lanes_) working_limbs_ = 2 * lanes_->modulus().m_plus_1.size();
}

Field::~Field() = default;

void Field::enter_montgomery_form(Limb* out, const Limbs& integer) const {
  kernels_.fp.mul(out, integer.data(), r_squared_.data(), nullptr, kernels_);
  kernels_.fp.reduce(out, out, nullptr, multiple(1), kernels_);
}

Limbs Field::leave_montgomery_form(const Limb* in) const {
  std::array<Limb, 2 * fp_asm::max_limbs> wide{};
  std::copy_n(in, limbs(), wide.begin());
  Limbs integer{};
  kernels_.montgomery_reduce(integer.data(), wide.data(), nullptr, nullptr, kernels_);
  kernels_.fp.reduce(integer.data(), integer.data(), nullptr, multiple(1), kernels_);
  return integer;
}

bool Field::decode_var(Limb* out, const std::uint8_t* bytes, int parts) const {
  const Limbs& p = kernels_.modulus.p;
  for (int part = 0; part < parts; ++part, out += limbs(), bytes += bytes_) {
    Limbs integer{};
    for (std::size_t i = 0; i < bytes_; ++i) integer[i / 8] |= Limb{bytes[i]} << (8 * (i % 8));
    if (!std::lexicographical_compare(integer.rbegin(), integer.rend(), p.rbegin(), p.rend())) return false;
    enter_montgomery_form(out, integer);
  }
  return true;
}

void Field::encode(std::uint8_t* bytes, const Limb* in, int parts) const {
  for (int part = 0; part < parts; ++part, in += limbs(), bytes += bytes_) {
    const Limbs integer = leave_montgomery_form(in);
    for (std::size_t i = 0; i < bytes_; ++i)
      bytes[i] = static_cast<std::uint8_t>(integer[i / 8] >> (8 * (i % 8)));
  }
}

void Field::from_integer_var(Limb* out, const mpz_class& value) const {
  enter_montgomery_form(out, to_limbs(residue(value, prime_)));
}

mpz_class Field::to_integer_var(const Limb* in) const {
  return from_limbs(leave_montgomery_form(in).data(), limbs());
}

}  // namespace esidh::core
