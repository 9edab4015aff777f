#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>

#include "core/fp_asm/backends.hpp"
#include "core/fp_asm/bounds.hpp"
#include "core/fp_asm/formula.hpp"

namespace esidh::fp_asm {

/// No working form takes more limbs for an element.
inline constexpr std::size_t max_element_limbs = std::size_t{5} * max_limbs;

/// How elements are written while compiled formulas work on them, and how formulas become code that
/// computes in that writing. The compiler, the combs and the engine know a back end only through this class.
///
/// Below, a plain element is one in the usual Montgomery limbs, and below p. Everything that takes an element
/// runs in constant time. A form is immutable.
class WorkingForm {
 public:
  WorkingForm(const WorkingForm&) = delete;
  WorkingForm& operator=(const WorkingForm&) = delete;
  virtual ~WorkingForm() = default;

  /// The limbs that this many elements take.
  [[nodiscard]] std::size_t limbs(std::size_t elements = 1) const { return elements * element_limbs_; }
  [[nodiscard]] int width() const { return record_.width; }
  /// So many calls of one curve formula fill the lanes, since its products come in pairs.
  [[nodiscard]] int full_pack() const { return (width() + 1) / 2; }
  [[nodiscard]] virtual std::size_t stack_bytes() const { return record_.stack_bytes; }
  /// A form that is not in lanes is the usual Montgomery limbs.
  [[nodiscard]] bool in_lanes() const { return record_.open_form != nullptr; }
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
  /// The call of reduce that lowers this bound the most.
  [[nodiscard]] virtual Bounds::Call reduction(Bound bound) const = 0;

  /// The code keeps a reference to the form, and leaves the state of the CPU, such as its rounding, as it
  /// was. A form that is not in lanes takes one formula at a time.
  [[nodiscard]] virtual std::shared_ptr<const FormulaCode> compile(Pack formulas) const = 0;
  /// The same for one call on a batch of width() items, laid out as batch_layout.hpp says. It is null if the
  /// form has no code of its own for that.
  [[nodiscard]] virtual std::shared_ptr<const FormulaCode> compile_batch(const Formula& /*formula*/) const {
    return nullptr;
  }

  /// The generated code that all formulas of a form in lanes call. A form need not have any.
  [[nodiscard]] virtual CodeBytes shared_code() const { return {}; }

  /// For benchmarks of a form in lanes: runs only the multiplier's instructions of `stages` stages, with no
  /// dependence between them. Each has as many products as lanes, or half as many. A form need not have this.
  virtual void run_bare_products(std::size_t /*stages*/, int /*products*/) const {}

 protected:
  WorkingForm(const BackendRecord& record, const mpz_class& p, std::size_t element_limbs)
      : record_(record), element_limbs_(element_limbs), prices_(record.prices(p)) {
    if (record.width < 1 || (record.width > 1 && record.width % 2 != 0) || record.width > max_width ||
        element_limbs > max_element_limbs)
      throw std::logic_error(
          "a back end needs a width of 1 or an even one up to max_width, and elements within "
          "max_element_limbs");
  }

 private:
  BackendRecord record_;
  std::size_t element_limbs_;
  Prices prices_;
};

}  // namespace esidh::fp_asm
