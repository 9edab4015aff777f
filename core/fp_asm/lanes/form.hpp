#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/fp_asm/digit_form.hpp"
#include "core/fp_asm/lanes/digits.hpp"

namespace esidh::fp_asm::lanes {

/// Turns formulas into machine code for one prime. The calls are those of WorkingForm.
class Compiler {
 public:
  Compiler() = default;
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;
  virtual ~Compiler() = default;

  [[nodiscard]] virtual std::shared_ptr<const FormulaCode> compile_pack(Pack formulas,
                                                                        const DigitForm& form) const = 0;
  [[nodiscard]] virtual std::shared_ptr<const FormulaCode> compile_batch(const Formula& formula,
                                                                         const DigitForm& form) const = 0;
  virtual void run_bare_products(std::size_t stages, int products) const = 0;
  [[nodiscard]] virtual CodeBytes shared_code() const = 0;
  /// The stack frame of a formula is this large.
  [[nodiscard]] virtual int frame_bytes() const = 0;
};

/// A working form whose digits are of the type `Digit`. In memory, an element of Fp2 has its two parts'
/// digits side by side. A back end adds the bounds.
template <class Digit>
class LaneForm : public DigitForm {
 public:
  LaneForm(Backend id, const mpz_class& p, const Routines& scalar, Digits digits,
           std::shared_ptr<const Compiler> compiler)
      : DigitForm(*find_backend(id), p, scalar, 2 * digits.count, digits.radix * digits.count),
        digits_(std::move(digits)),
        compiler_(std::move(compiler)) {}

  /// An integer digit comes out from 0 up to 2^r, and a double from -2^(r - 1) up to 2^(r - 1).
  void from_table(Limb* out, const Limb* entry) const final {
    const int length = entry_limbs();
    const int radix = digits_.radix;
    const int count = digits_.count;
    const std::int64_t mask = (std::int64_t{1} << radix) - 1;
    const std::int64_t half = std::is_integral_v<Digit> ? 0 : std::int64_t{1} << (radix - 1);
    for (int part = 0; part < 2; ++part, entry += length) {
      std::int64_t carry = 0;
      for (int j = 0, bit = 0; j < count; ++j, bit += radix) {
        // A digit is read as the eight bytes from its first one on, or else from the entry's last eight.
        const int byte = std::min(bit >> 3, 8 * (length - 1));
        const int shift = bit - 8 * byte;
        Limb bits = 0;
        std::memcpy(&bits, reinterpret_cast<const char*>(entry) + byte, sizeof bits);
        const std::int64_t biased =
            (shift < 64 ? static_cast<std::int64_t>(bits >> shift) & mask : 0) + carry + half;
        if constexpr (!std::is_integral_v<Digit>) carry = biased >> radix;
        out[2 * j + part] = std::bit_cast<Limb>(static_cast<Digit>((biased & mask) - half));
      }
    }
  }

  [[nodiscard]] std::shared_ptr<const FormulaCode> compile(Pack formulas) const final {
    return compiler_->compile_pack(formulas, *this);
  }
  [[nodiscard]] std::shared_ptr<const FormulaCode> compile_batch(const Formula& formula) const final {
    return compiler_->compile_batch(formula, *this);
  }

  void run_bare_products(std::size_t stages, int products) const final {
    compiler_->run_bare_products(stages, products);
  }
  [[nodiscard]] CodeBytes shared_code() const final { return compiler_->shared_code(); }
  /// An inversion is called from a formula's frame.
  [[nodiscard]] std::size_t stack_bytes() const final {
    return DigitForm::stack_bytes() + compiler_->frame_bytes();
  }

 private:
  /// No value is beyond 24 M in size. Adding that much leaves it from 0 to 48 M < 2^55 p.
  void join(Wide& wide, const Limb* in, int part) const final {
    Limb* next = wide.data();
    constexpr int lift = 3 * largest_bound / 2;
    __int128_t pending = -lift;
    int filled = 0;
    for (int j = 0; j < digits_.count; ++j) {
      const auto digit = static_cast<std::int64_t>(std::bit_cast<Digit>(in[2 * j + part]));
      pending += __int128_t{digit + lift * digits_.m_plus_1[j]} << filled;
      filled += digits_.radix;
      if (filled < 64) continue;
      *next++ = static_cast<Limb>(pending);
      pending >>= 64;
      filled -= 64;
    }
    *next = static_cast<Limb>(pending);
  }

  Digits digits_;
  std::shared_ptr<const Compiler> compiler_;
};

}  // namespace esidh::fp_asm::lanes
