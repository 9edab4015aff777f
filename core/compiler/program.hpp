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
  using Code = std::shared_ptr<const fp_asm::FormulaCode>;
  static constexpr int max_arguments = Call::max_arguments;
  using Arguments = decltype(Call::arguments);

  /// Makes an empty program.
  Program() = default;
  /// With more than one item, it also gets code for a batch of so many. It keeps a reference to the form.
  Program(fp_asm::Formula formula, const WorkingForm& form, Over over, int batch_items);

  /// The same program with code for up to this many runs together, as far as that is faster. Without it, runs
  /// follow each other.
  [[nodiscard]] Program packed(int runs) const;
  /// Code that makes one call of each of these programs. They are formulas in lanes, and equal ones follow
  /// each other.
  [[nodiscard]] static Code pack_of(std::span<const Program* const> members);

  /// Code that makes a run in each lane, where all runs have the same argument of this number.
  [[nodiscard]] Code in_each_lane(int shared_argument) const;

  /// `result` and `scratch` must overlap neither an argument nor each other.
  void run(Limb* result, const Arguments& arguments, Limb* scratch) const {
    const Call call{result, arguments, scratch};
    run_together({&call, 1});
  }

  /// Makes independent runs, which share the lanes where there is code for that.
  void run_together(std::span<const Call> calls) const {
    for (std::size_t runs = 0; (runs = std::min(calls.size(), codes_.size())) > 0;
         calls = calls.subspan(runs))
      codes_[runs - 1]->run(calls.data());
  }

  /// Replaces the first argument by the result. `work` has work_limbs().
  void update(Limb* value, Limb* work, const Limb* second = nullptr, const Limb* third = nullptr) const {
    run(work, {value, second, third}, work + result_limbs_);
    std::copy_n(work, result_limbs_, value);
  }

  [[nodiscard]] std::size_t work_limbs() const { return result_limbs_ + scratch_limbs(); }
  [[nodiscard]] std::size_t scratch_limbs() const { return scratch_limbs_; }
  [[nodiscard]] std::size_t result_limbs() const { return result_limbs_; }
  [[nodiscard]] const FieldCounts& counts() const { return counts_; }
  /// It is Over::fp or Over::fp2, whatever the form.
  [[nodiscard]] Over over() const { return over_; }
  [[nodiscard]] bool in_lanes() const { return !codes_.empty() && form_->in_lanes(); }
  /// Whether this many runs have so many products that more would not fill the lanes any better.
  [[nodiscard]] bool fills_lanes(int runs) const;
  /// The most runs that share the lanes.
  [[nodiscard]] int most_together() const { return static_cast<int>(codes_.size()); }
  /// The code for this many runs together, up to most_together(). It is null in an empty program.
  [[nodiscard]] Code code(int together = 1) const {
    return codes_.empty() ? nullptr : codes_.at(together - 1);
  }
  /// The code for one run on a batch. It is null unless the field has batches.
  [[nodiscard]] const Code& batch_code() const { return batch_code_; }
  /// The estimated picoseconds of this many runs together, without the inversions. It is for programs over
  /// Fp2.
  [[nodiscard]] std::int64_t price(int together) const;

 private:
  friend class Sequencer;

  const WorkingForm* form_ = nullptr;
  std::shared_ptr<const fp_asm::Formula> formula_;  ///< A sequence has none.
  std::vector<Code> codes_;                         ///< Entry i makes i + 1 runs.
  Code batch_code_;
  std::size_t scratch_limbs_ = 0;
  std::size_t result_limbs_ = 0;
  FieldCounts counts_;
  Over over_ = Over::fp2;
};

}  // namespace esidh::core
