#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/field/field.hpp"

namespace esidh::core {

using fp_asm::Opcode;

/// What a formula executes, in its field.
struct FieldCounts {
  int mul = 0;
  int sqr = 0;
  int add = 0;  ///< Additions and subtractions.
  int reduce = 0;
  int invert = 0;

  int& of(Opcode opcode) {
    switch (opcode) {
      case Opcode::mul: return mul;
      case Opcode::sqr: return sqr;
      case Opcode::reduce: return reduce;
      case Opcode::invert: return invert;
      default: return add;
    }
  }

  FieldCounts& operator+=(const FieldCounts& other) {
    return *this = {mul + other.mul, sqr + other.sqr, add + other.add, reduce + other.reduce,
                    invert + other.invert};
  }
  bool operator==(const FieldCounts&) const = default;
};

/// A formula compiled for one field, or a sequence of them. It has no branch on any value.
///
/// Its arguments and its result are runs of elements within the bounds that tracer.hpp made it for.
class Program {
 public:
  using Call = fp_asm::Call;
  static constexpr int max_arguments = Call::max_arguments;
  using Arguments = decltype(Call::arguments);

  /// `result` and `scratch` must overlap neither an argument nor each other.
  void run(Limb* result, const Arguments& arguments, Limb* scratch) const {
    const Call call{result, arguments, scratch};
    run_together({&call, 1});
  }

  /// Makes independent runs, which share the lanes where there are any.
  void run_together(std::span<const Call> calls) const {
    if (code_ != nullptr) code_->run(calls);
  }

  /// Replaces the first argument by the result. `work` has work_limbs().
  void update(Limb* value, Limb* work, const Limb* second = nullptr, const Limb* third = nullptr) const {
    run(work, {value, second, third}, work + result_limbs_);
    std::copy_n(work, result_limbs_, value);
  }

  [[nodiscard]] std::size_t work_limbs() const { return result_limbs_ + scratch_limbs(); }
  [[nodiscard]] std::size_t scratch_limbs() const { return code_ ? code_->scratch_limbs : 0; }
  [[nodiscard]] std::size_t result_limbs() const { return result_limbs_; }
  [[nodiscard]] const FieldCounts& counts() const { return counts_; }
  /// It is Over::fp or Over::fp2, whatever the form.
  [[nodiscard]] Over over() const { return over_; }
  [[nodiscard]] bool in_lanes() const { return code_ && form_->in_lanes(); }
  /// The estimated picoseconds of this many runs together, without the inversions. It is for programs over
  /// Fp2.
  [[nodiscard]] std::int64_t price(int together) const;

 private:
  friend class Tracer;
  friend class Sequencer;

  struct Products {
    Opcode opcode;
    int count;
  };

  const WorkingForm* form_ = nullptr;
  std::shared_ptr<const fp_asm::FormulaCode> code_;  ///< It is null in an empty program.
  std::vector<Products> bundles_;
  std::int64_t sequence_price_ = 0;  ///< A sequence has this instead, as it fills the lanes by itself.
  std::size_t result_limbs_ = 0;
  FieldCounts counts_;
  Over over_ = Over::fp2;
};

}  // namespace esidh::core
