#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>

#include "core/fp_asm/backends.hpp"
#include "core/fp_asm/bounds.hpp"

namespace esidh::fp_asm {

/// What an instruction of a compiled formula does.
enum class Opcode : std::uint8_t { input, add, sub, mul, sqr, reduce, invert };

inline bool multiplies(Opcode opcode) { return opcode == Opcode::mul || opcode == Opcode::sqr; }

struct Operands {
  Limb* out;
  const Limb* a;
  const Limb* b;
};

/// Takes a bundle: several independent products, or squares, in Fp2. No `out` is an operand.
using BundleRoutine = void (*)(const Operands* bundle, const WorkingForm& form);

/// How elements are written while compiled formulas work on them, with the routines that compute in that
/// writing. The compiler, the combs and the engine know a back end only through this class.
///
/// Below, a plain element is one in the usual Montgomery limbs, and below p. Everything that takes an element
/// runs in constant time. A form is immutable.
class WorkingForm {
 public:
  struct FormRoutines {
    /// A form in lanes leaves `mul` and `sqr` null here, and has the bundle routines instead.
    Arithmetic single{};
    /// Entry n takes n products, for n from 1 to width().
    std::array<BundleRoutine, max_width + 1> mul{}, sqr{};
  };

  /// One call of `reduce`.
  struct Reduction {
    Bounds::Call call;
    /// The call takes the operands of the sum or difference, which then need not be computed by itself.
    bool takes_in_sum = false;
  };

  WorkingForm(const WorkingForm&) = delete;
  WorkingForm& operator=(const WorkingForm&) = delete;
  virtual ~WorkingForm() = default;

  /// The limbs that this many elements take.
  [[nodiscard]] std::size_t limbs(std::size_t elements = 1) const { return elements * element_limbs_; }
  [[nodiscard]] int width() const { return record_.width; }
  [[nodiscard]] int bundle_size() const { return record_.bundle_size; }
  [[nodiscard]] std::size_t stack_bytes() const { return record_.stack_bytes; }
  /// A form that is not in lanes is the usual Montgomery limbs, and has no bundle routines.
  [[nodiscard]] bool in_lanes() const { return record_.open_form != nullptr; }
  [[nodiscard]] const FormRoutines& routines() const { return routines_; }
  [[nodiscard]] const Prices& prices() const { return prices_; }

  /// Tables hold elements in as few limbs as a plain one has, but with the slow half of store() already done.
  virtual void to_table(Limb* entry, const Limb* plain) const = 0;
  virtual void from_table(Limb* out, const Limb* entry) const = 0;
  /// Writes a plain element in this form.
  void store(Limb* out, const Limb* plain) const {
    std::array<Limb, std::size_t{2} * max_limbs> entry;
    to_table(entry.data(), plain);
    from_table(out, entry.data());
  }
  /// Makes a plain element of one that a formula has stored, or of one within inversion_bound().
  virtual void load(Limb* plain, const Limb* in) const = 0;

  // A bound says how large an element may be, in a measure of the form's own. The bound 1 suits every call.

  /// The bound of what formulas hand to each other, where the usual limbs would have the bound `in_limbs`.
  [[nodiscard]] virtual Bound stored_bound(Bound in_limbs) const = 0;
  [[nodiscard]] virtual Bound inversion_bound() const = 0;
  /// The call of add, sub, mul or sqr on operands within these bounds. It is empty if they are too large.
  [[nodiscard]] virtual std::optional<Bounds::Call> admit(Opcode opcode, Bound a, Bound b) const = 0;
  /// How to lower the bound of a result of `made_by`.
  [[nodiscard]] virtual Reduction reduction(Opcode made_by, Bound bound) const = 0;
  /// The operand `k` for a call with this multiple. With the multiple 0, `reduce` must give its operand's
  /// value.
  [[nodiscard]] virtual const Limb* constant(int multiple) const = 0;

  /// A thread calls enter() before it runs the routines, and afterwards leave() with what that returned. A
  /// form can so set the state of the CPU, such as its rounding, and put the caller's back.
  [[nodiscard]] virtual std::uint64_t enter() const { return 0; }
  virtual void leave(std::uint64_t /*state*/) const {}

 protected:
  WorkingForm(const BackendRecord& record, const mpz_class& p, std::size_t element_limbs)
      : record_(record), element_limbs_(element_limbs), prices_(record.prices(p)) {
    if (record.bundle_size < 1 || record.bundle_size > record.width || record.width > max_width)
      throw std::logic_error("a back end needs 1 <= bundle_size <= width <= max_width");
  }

  FormRoutines routines_;

 private:
  BackendRecord record_;
  std::size_t element_limbs_;
  Prices prices_;
};

}  // namespace esidh::fp_asm
