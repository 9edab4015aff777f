// Four lanes of doubles, as a working form.

#include <utility>

#include "core/fp_asm/avx2/generator.hpp"
#include "core/fp_asm/cpu.hpp"

namespace esidh::fp_asm {
namespace avx2 {
namespace {

class DoubleLanes final : public lanes::LaneForm<double> {
 public:
  static std::unique_ptr<const WorkingForm> open(const mpz_class& p, const Routines& scalar) {
    const Digits digits = digits_for(p);
    auto subroutines = generate_subroutines(digits);
    return subroutines ? std::make_unique<DoubleLanes>(p, scalar, digits, std::move(subroutines)) : nullptr;
  }

  DoubleLanes(const mpz_class& p, const Routines& scalar, const Digits& digits,
              std::shared_ptr<const lanes::Compiler> subroutines)
      : lanes::LaneForm<double>(Backend::avx2, p, scalar, digits, std::move(subroutines)),
        product_limit_(DigitBounds::product_limit(digits)) {}

  [[nodiscard]] Bound stored_bound(Bound /*in_limbs*/) const override { return DigitBounds::least; }
  [[nodiscard]] Bound inversion_bound() const override { return DigitBounds::most; }

  [[nodiscard]] std::optional<Bounds::Call> admit(Opcode opcode, Bound a, Bound b) const override {
    if (multiplies(opcode) ? a * b > product_limit_ : a + b > DigitBounds::most) return std::nullopt;
    return Bounds::Call{0, multiplies(opcode) ? DigitBounds::least : a + b};
  }
  [[nodiscard]] Bounds::Call reduction(Bound /*bound*/) const override { return {1, DigitBounds::least}; }

 private:
  Bound product_limit_;
};

}  // namespace
}  // namespace avx2

BackendRecord avx2_record() {
  return {.id = Backend::avx2,
          .name = "avx2",
          .needs = "AVX2 and FMA",
          .runs_here = [] { return cpu_features().has_avx2_and_fma(); },
          .prices =
              [](const mpz_class& p) {
                const avx2::Digits digits = avx2::digits_for(p);
                return avx2::prices.for_digits(digits).typical(digits, avx2::width);
              },
          .open_form = avx2::DoubleLanes::open,
          .priced_with = Backend::adx,
          .width = avx2::width};
}

}  // namespace esidh::fp_asm
