// Four lanes of doubles, as a working form.

#include <bit>
#include <utility>

#include "core/fp_asm/avx2/generator.hpp"
#include "core/fp_asm/avx2/prices.hpp"
#include "core/fp_asm/avx2/rounding.hpp"
#include "core/fp_asm/cpu.hpp"
#include "core/fp_asm/digit_form.hpp"

namespace esidh::fp_asm {
namespace avx2 {
namespace {

class Form final : public DigitForm {
 public:
  static std::unique_ptr<const WorkingForm> open(const mpz_class& p, const Routines& scalar) {
    auto form = std::make_unique<Form>(p, scalar, digits_for(p));
    return form->code_ ? std::move(form) : nullptr;
  }

  Form(const mpz_class& p, const Routines& scalar, const Digits& digits)
      : DigitForm(*find_backend(Backend::avx2), p, scalar, 2 * digits.count, digits.radix * digits.count),
        digits_(digits),
        code_(generate_routines(routines_, digits)) {}

  /// Each digit comes out from -h up to h, and so the element is within 1.
  void from_table(Limb* out, const Limb* entry) const override {
    const int length = entry_limbs();
    const int radix = digits_.radix;
    const std::int64_t half = std::int64_t{1} << (radix - 1);
    for (int part = 0; part < 2; ++part, entry += length) {
      const auto limb = [&](int index) { return index < length ? entry[index] : 0; };
      std::int64_t carry = 0;
      for (int j = 0, bit = 0; j < digits_.count; ++j, bit += radix) {
        const Limb bits = limb(bit / 64) >> (bit % 64) | (limb(bit / 64 + 1) << 1) << (63 - bit % 64);
        const std::int64_t biased = static_cast<std::int64_t>(bits & (2 * half - 1)) + carry + half;
        carry = biased >> radix;
        out[2 * j + part] = std::bit_cast<Limb>(static_cast<double>((biased & (2 * half - 1)) - half));
      }
    }
  }

  [[nodiscard]] Bound stored_bound(Bound /*in_limbs*/) const override { return DigitBounds::least; }
  [[nodiscard]] Bound inversion_bound() const override { return DigitBounds::most; }

  [[nodiscard]] std::optional<Bounds::Call> admit(Opcode opcode, Bound a, Bound b) const override {
    if (multiplies(opcode) ? a * b > product_limit_ : a + b > DigitBounds::most) return std::nullopt;
    return Bounds::Call{0, multiplies(opcode) ? DigitBounds::least : a + b};
  }

  /// Only sums and differences exceed the least bound. The routine reduces a + k b, for k = 1 or -1.
  [[nodiscard]] Reduction reduction(Opcode made_by, Bound /*bound*/) const override {
    return {.call = {made_by == Opcode::add ? 1 : -1, DigitBounds::least}, .takes_in_sum = true};
  }

  [[nodiscard]] const Limb* constant(int multiple) const override {
    static constexpr std::array signs{std::bit_cast<Limb>(-1.0), std::bit_cast<Limb>(0.0),
                                      std::bit_cast<Limb>(1.0)};
    return &signs.at(multiple + 1);
  }

  [[nodiscard]] std::uint64_t enter() const override { return round_to_nearest(); }
  void leave(std::uint64_t state) const override { restore_rounding(state); }

 private:
  /// Adds 16 M, which leaves any value from 0 to 32 M < 2^54 p.
  void join(Wide& wide, const Limb* in, int part) const override {
    constexpr auto offset = static_cast<std::int64_t>(DigitBounds::most);
    Limb* next = wide.data();
    __int128_t pending = -offset;
    int filled = 0;
    for (int j = 0; j < digits_.count; ++j) {
      const auto digit = static_cast<std::int64_t>(std::bit_cast<double>(in[2 * j + part]));
      pending += __int128_t{digit + offset * static_cast<std::int64_t>(digits_.m_plus_1[j])} << filled;
      filled += digits_.radix;
      if (filled < 64) continue;
      *next++ = static_cast<Limb>(pending);
      pending >>= 64;
      filled -= 64;
    }
    *next = static_cast<Limb>(pending);
  }

  Digits digits_;
  Bound product_limit_ = DigitBounds::product_limit(digits_);
  std::shared_ptr<const void> code_;
};

}  // namespace
}  // namespace avx2

BackendRecord avx2_record() {
  return {.id = Backend::avx2,
          .name = "avx2",
          .needs = "AVX2 and FMA",
          .runs_here = [] { return cpu_features().has_avx2_and_fma(); },
          .prices = [](const mpz_class& p) { return avx2::prices_for(avx2::digits_for(p)); },
          .open_form = avx2::Form::open,
          .width = 4,
          .bundle_size = 2};
}

}  // namespace esidh::fp_asm
