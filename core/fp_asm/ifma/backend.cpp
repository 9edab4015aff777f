// Eight or four lanes of integer digits, as a working form.

#include <algorithm>
#include <utility>

#include "core/fp_asm/cpu.hpp"
#include "core/fp_asm/ifma/generator.hpp"

namespace esidh::fp_asm {
namespace ifma {
namespace {

class IntegerLanes final : public lanes::LaneForm<std::int64_t> {
 public:
  template <Backend Id>
  static std::unique_ptr<const WorkingForm> open(const mpz_class& p, const Routines& scalar) {
    const Digits digits = digits_for(p);
    auto subroutines = generate_subroutines(digits, find_backend(Id)->width);
    return subroutines ? std::make_unique<IntegerLanes>(Id, p, scalar, digits, std::move(subroutines))
                       : nullptr;
  }

  IntegerLanes(Backend id, const mpz_class& p, const Routines& scalar, const Digits& digits,
               std::shared_ptr<const lanes::Compiler> subroutines)
      : lanes::LaneForm<std::int64_t>(id, p, scalar, digits, std::move(subroutines)), bounds_(digits) {}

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

template <Backend Id, int Width>
BackendRecord record(std::string_view name) {
  return {.id = Id,
          .name = name,
          .needs = "AVX-512 IFMA, DQ and VL",
          .runs_here = [] { return cpu_features().ifma; },
          .prices =
              [](const mpz_class& p) {
                const Digits digits = digits_for(p);
                return stage_prices(digits).typical(digits, Width);
              },
          .open_form = IntegerLanes::open<Id>,
          .priced_with = Backend::adx,
          .width = Width,
          // Beyond this, the bounds of digits.hpp leave hardly any room for sums.
          .max_bits = 1536};
}

}  // namespace
}  // namespace ifma

BackendRecord ifma_record() { return ifma::record<Backend::ifma, 8>("ifma"); }
// Where a 512-bit instruction takes as long as two of 256 bits, a lane that stays empty costs its full time.
BackendRecord ifma256_record() { return ifma::record<Backend::ifma256, 4>("ifma256"); }

}  // namespace esidh::fp_asm
