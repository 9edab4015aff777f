#include "core/lanes.hpp"

#include <bit>
#include <cmath>

namespace esidh::core {
namespace {

/// R/M is at least 2 to this, which keeps a product's value below M.
constexpr int spare_bits = 7;

mpz_class two_to(int exponent) { return mpz_class(1) << exponent; }

fp_asm::LaneModulus modulus_with(const mpz_class& p, int radix) {
  // Orup's multiple of p needs no multiplication for a quotient digit. It is p itself if that ends in enough
  // ones.
  const mpz_class m = p * inverse_modulo(-p, two_to(radix));
  fp_asm::LaneModulus modulus{radix, std::max((bit_length(m) + spare_bits + radix - 1) / radix, 2),
                              static_cast<int>(mpz_scan0(m.get_mpz_t(), 0)) / radix};
  mpz_class rest = m + 1;
  for (int j = 0; j < modulus.digits; ++j) {
    const mpz_class above = (rest + two_to(radix - 1)) >> radix;
    modulus.m_plus_1.push_back(mpz_class(rest - (above << radix)).get_d());
    rest = above;
  }
  modulus.top_inverse = mpq_class(mpq_class(two_to(radix * (modulus.digits - 2))) / m).get_d();
  return modulus;
}

}  // namespace

// A column's high sum holds less than 2^(51 + radix). It takes up to 2n products, where one side is the sum
// of two parts, and one for each digit of the reducer.
LaneBounds::LaneBounds(const fp_asm::LaneModulus& modulus)
    : product_limit(std::min(
          most, (std::ldexp(1, 53 - modulus.radix) - 1 - least * (modulus.digits - modulus.zero_digits)) /
                    (4 * modulus.digits))) {}

std::optional<Bounds::Call> LaneBounds::sum(Bound a, Bound b) {
  return a + b <= most ? std::optional(Bounds::Call{0, a + b}) : std::nullopt;
}

std::optional<Bounds::Call> LaneBounds::product(Bound a, Bound b) const {
  return a * b <= product_limit ? std::optional(Bounds::Call{0, least}) : std::nullopt;
}

fp_asm::LaneModulus Lanes::modulus_for(const mpz_class& p) {
  const auto products = [](const fp_asm::LaneModulus& m) {
    return m.digits * (3 * m.digits - m.zero_digits);
  };
  // Of equals the smallest radix wins, as it leaves the most room for sums. Below 30, carries outgrow
  // `least`.
  fp_asm::LaneModulus best = modulus_with(p, 30);
  for (int radix = 31; radix <= 49; ++radix) {
    fp_asm::LaneModulus other = modulus_with(p, radix);
    if (LaneBounds(other).product(LaneBounds::least, LaneBounds::least) && products(other) < products(best))
      best = std::move(other);
  }
  return best;
}

Lanes::Lanes(const Field& field)
    : field_(field), modulus_(modulus_for(field.prime())), times_(fp_asm::avx2_times(modulus_)) {
  const Fp own_factor = fp_var(field, two_to(modulus_.radix * modulus_.digits));
  const Fp usual_factor = fp_var(field, two_to(64 * field.kernels().modulus.rows()));
  into_lanes_ = own_factor * inverse(usual_factor);
  out_of_lanes_ = square(usual_factor) * inverse(own_factor);
  code_ = fp_asm::generate_avx2_kernels(kernels_, modulus_);
}

std::unique_ptr<const Lanes> Lanes::open(const Field& field) {
  std::unique_ptr<const Lanes> lanes(new Lanes(field));
  return lanes->code_ ? std::move(lanes) : nullptr;
}

void Lanes::unpack(Limb* out, const Limb* packed) const {
  const int limbs = field_.limbs();
  const int radix = modulus_.radix;
  const std::int64_t half = std::int64_t{1} << (radix - 1);
  for (int part = 0; part < 2; ++part, packed += limbs) {
    const auto limb = [&](int index) { return index < limbs ? packed[index] : 0; };
    std::int64_t carry = 0;
    for (int j = 0, bit = 0; j < modulus_.digits; ++j, bit += radix) {
      const Limb bits = limb(bit / 64) >> (bit % 64) | (limb(bit / 64 + 1) << 1) << (63 - bit % 64);
      const std::int64_t biased = static_cast<std::int64_t>(bits & (2 * half - 1)) + carry + half;
      carry = biased >> radix;
      out[2 * j + part] = std::bit_cast<Limb>(static_cast<double>((biased & (2 * half - 1)) - half));
    }
  }
}

Fp2 Lanes::read(const Limb* in) const {
  constexpr auto offset =
      static_cast<std::int64_t>(LaneBounds::most);  // This many M make the value positive.
  std::array<Limb, std::size_t{2} * fp_asm::max_limbs> parts;
  for (int part = 0; part < 2; ++part) {
    std::array<Limb, std::size_t{2} * fp_asm::max_limbs> wide{};
    Limb* next = wide.data();
    __int128_t pending = -offset;
    int filled = 0;
    for (int j = 0; j < modulus_.digits; ++j) {
      const auto digit = static_cast<std::int64_t>(std::bit_cast<double>(in[2 * j + part]));
      pending += __int128_t{digit + offset * static_cast<std::int64_t>(modulus_.m_plus_1[j])} << filled;
      filled += modulus_.radix;
      if (filled < 64) continue;
      *next++ = static_cast<Limb>(pending);
      pending >>= 64;
      filled -= 64;
    }
    *next = static_cast<Limb>(pending);
    field_.kernels().montgomery_reduce(&parts.at(part * field_.limbs()), wide.data(), nullptr, nullptr,
                                       field_.kernels());
  }
  return scaled(Fp2(field_, parts.data()), out_of_lanes_);
}

}  // namespace esidh::core
