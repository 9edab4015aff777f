#pragma once

#include <xbyak/xbyak.h>

#include <string>
#include <vector>

#include "core/fp_asm/lanes/form.hpp"
#include "core/fp_asm/lanes/mixer.hpp"
#include "support/perf_map.hpp"

namespace esidh::fp_asm::lanes {

/// The generated code that all formulas of one prime share. It works on *rows*: n vectors, which hold the
/// digits of a number of Fp in each lane. This class orders the products of digits, and a back end supplies
/// the instructions.
///
/// A product is collected by columns, several at a time. Each column has a high sum and a low sum.
/// A *sweep* adds the products of one digit of the first factor to the columns of such a group.
class Subroutines : public Compiler, public Xbyak::CodeGenerator {
 public:
  /// How the registers are shared out.
  struct Blocking {
    int group;   ///< This many columns are in registers at a time.
    int window;  ///< So are this many digits of the second factor. The group reads the others from memory.
    /// Whether all groups call the same code for the sweeps that reach each of their columns. That is slower
    /// than unrolled code, unless that overflows the CPU's cache of decoded instructions.
    bool shares_sweeps;
    int sums_vectors;  ///< A double-width product takes this many vectors in memory.
    int own_vectors;   ///< The room starts with this many that are the back end's. The quotient follows.
    /// Unless it is 0, a product that is reduced takes this many groups, of about equal widths.
    int even_groups = 0;
  };

  /// The subroutines take X at rsi, Y at rdx and sums at r8, and write to r9. They keep rbx, rbp, r12 and
  /// r13. They need room_vectors() of room at rdi.
  struct Entries {
    const void* wide_product = nullptr;  ///< Writes the sums plus X Y, as sums.
    const void* product = nullptr;       ///< Writes (the sums plus X Y)/R, as a row.
    const void* lower = nullptr;         ///< Lowers the bound of the row at r9 to the least, in place.
    const void* empty_sums = nullptr;    ///< This is data: the sums that a product starts from.
  };

  /// Emits the subroutines. Returns null if the system refuses executable memory.
  static std::shared_ptr<const Compiler> finished(const std::shared_ptr<Subroutines>& subroutines);

  [[nodiscard]] std::shared_ptr<const FormulaCode> compile_pack(Pack formulas,
                                                                const DigitForm& form) const final;
  [[nodiscard]] std::shared_ptr<const FormulaCode> compile_batch(const Formula& formula,
                                                                 const DigitForm& form) const final;
  void run_bare_products(std::size_t stages, int products) const final;
  [[nodiscard]] CodeBytes shared_code() const final { return {getCode(), getSize()}; }
  [[nodiscard]] int frame_bytes() const final;

  [[nodiscard]] int digit_count() const { return n_; }
  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] int vector_bytes() const { return target_.width * static_cast<int>(sizeof(Limb)); }
  [[nodiscard]] int room_vectors() const { return blocking_.own_vectors + n_; }
  [[nodiscard]] const Blocking& blocking() const { return blocking_; }
  [[nodiscard]] const Entries& entries() const { return entries_; }
  [[nodiscard]] std::string prefix() const;

  /// It emits into the code of a formula.
  [[nodiscard]] virtual std::unique_ptr<Mixer> mixer(CodeGenerator& as) const = 0;

 protected:
  Subroutines(std::string name, Digits digits, Target target, Blocking blocking);

  [[nodiscard]] Xbyak::Ymm vector(int number) const { return vector_register(target_.width, number); }
  /// The place of a vector among those that start at `base`.
  [[nodiscard]] Xbyak::Address at(const Xbyak::RegExp& base, int index) const {
    return ptr[base + index * vector_bytes()];
  }

  /// These are the sums of a column of the present group.
  [[nodiscard]] Xbyak::Ymm high(int column) const { return vector(column - group_start_); }
  [[nodiscard]] Xbyak::Ymm low(int column) const { return vector(blocking_.group + column - group_start_); }
  /// The registers from this one on are the back end's.
  [[nodiscard]] int first_spare() const { return 2 * blocking_.group + blocking_.window + 1; }
  /// Newer versions of Xbyak take no label that is const.
  [[nodiscard]] Xbyak::Address constant(Xbyak::Label& label, int index = 0) const {
    return ptr[rip + label + index * vector_bytes()];
  }
  void splat(std::uint64_t bits);
  /// The place of a finished column: in the quotient for the low n, and in the result for the others.
  [[nodiscard]] Xbyak::Address digit_of(int column) const;

  /// Emits the constants, with `empty_sums_` and `reducer_` among them.
  virtual void emit_constants() = 0;
  /// Adds x y to a column's sums.
  virtual void accumulate(int column, const Xbyak::Ymm& x, const Xbyak::Operand& y) = 0;
  /// Emits only the two multiplications of accumulate(), into these registers.
  virtual void bare_product(const Xbyak::Ymm& first, const Xbyak::Ymm& second) = 0;
  /// These move the sums of some columns from r8, and to r9.
  virtual void load_sums(int first, int last) = 0;
  virtual void store_sums(int first, int last) = 0;
  /// Gives these columns the sums at r8 plus X Y. It is called for each group in turn, from column 0 on.
  virtual void multiply_group(int first, int last, bool reduces);
  /// All groups together take this many products of digits.
  [[nodiscard]] virtual int digit_products() const { return n_ * n_; }
  /// Turns the sums of these columns into digits, at digit_of() and in their low sums' registers. All columns
  /// below are finished. The last column also gives the digit above it.
  virtual void finish(int first, int last) = 0;
  virtual void emit_lower() = 0;

  const Digits digits_;
  const int n_ = digits_.count;
  Xbyak::Label empty_sums_;
  Xbyak::Label reducer_;  ///< A row with the number that the quotient multiplies.

 private:
  [[nodiscard]] Xbyak::Ymm window(int place) const;
  [[nodiscard]] Xbyak::Ymm multiplier() const { return vector(first_spare() - 1); }
  void emit_bare_products();
  void emit_full_sweeps();
  void accumulate_sweeps(int first, int last, const Xbyak::RegExp& x, int end, const Xbyak::RegExp& y,
                         int least);
  [[nodiscard]] int group_end(int first, bool reduces) const;
  void emit_product(bool reduces);
  void reduce_group(int first, int last);

  std::string name_;
  Target target_;
  Blocking blocking_;
  int group_start_ = 0;
  Entries entries_;
  void (*bare_products_)(std::size_t rounds) = nullptr;
  std::vector<Xbyak::Label> full_sweeps_ = std::vector<Xbyak::Label>(n_);
};

}  // namespace esidh::fp_asm::lanes
