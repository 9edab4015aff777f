// Eight lanes of integer digits, as a working form.

#include <algorithm>
#include <utility>

#include "core/fp_asm/cpu.hpp"
#include "core/fp_asm/ifma/generator.hpp"

namespace esidh::fp_asm {
namespace ifma {
namespace {

class Form final : public lanes::Form<std::int64_t> {
 public:
  static std::unique_ptr<const WorkingForm> open(const mpz_class& p, const Routines& scalar) {
    const Digits digits = digits_for(p);
    auto subroutines = generate_subroutines(digits);
    return subroutines ? std::make_unique<Form>(p, scalar, digits, std::move(subroutines)) : nullptr;
  }

  Form(const mpz_class& p, const Routines& scalar, const Digits& digits,
       std::shared_ptr<const lanes::Compiler> subroutines)
      : lanes::Form<std::int64_t>(Backend::ifma, p, scalar, digits, std::move(subroutines)),
        bounds_(digits) {}

  [[nodiscard]] Bound stored_bound(Bound /*in_limbs*/) const override { return 1; }
  [[nodiscard]] Bound inversion_bound() const override { return bounds_.sum; }

  [[nodiscard]] std::optional<Bounds::Call> admit(Opcode opcode, Bound a, Bound b) const override {
    if (multiplies(opcode) ? std::max(a, b) > bounds_.factor : a + b > bounds_.sum) return std::nullopt;
    return Bounds::Call{0, multiplies(opcode) ? 1 : a + b};
  }
  [[nodiscard]] Bounds::Call reduction(Bound /*bound*/) const override { return {1, 1}; }

 private:
  DigitBounds bounds_;
};

}  // namespace
}  // namespace ifma

BackendRecord ifma_record() {
  return {.id = Backend::ifma,
          .name = "ifma",
          .needs = "AVX-512 IFMA, DQ and VL",
          .runs_here = [] { return cpu_features().ifma; },
          .prices =
              [](const mpz_class& p) {
                const ifma::Digits digits = ifma::digits_for(p);
                return ifma::stage_prices(digits).typical(digits, ifma::width);
              },
          .open_form = ifma::Form::open,
          .priced_with = Backend::adx,
          .width = ifma::width,
          .stack_bytes_per_limb = lanes::frame_bytes_per_limb(ifma::width),
          // Beyond this, the bounds of digits.hpp leave hardly any room for sums.
          .max_bits = 1536};
}

}  // namespace esidh::fp_asm
