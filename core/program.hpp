#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/field.hpp"

namespace esidh::core {

/// What a formula computes in: Fp or Fp2 in the usual limbs, or Fp2 in the field's working form.
enum class Over { fp = 1, fp2 = 2, working };

/// A step of a formula.
enum class Step : std::uint8_t { input, add, sub, mul, sqr, reduce, invert };

/// What a formula executes, in its field.
struct FieldCounts {
  int mul = 0;
  int sqr = 0;
  int add = 0;     ///< Additions and subtractions.
  int reduce = 0;  ///< In lanes, each takes in an addition, which is not counted again.
  int invert = 0;

  FieldCounts& operator+=(const FieldCounts& other) {
    return *this = {mul + other.mul, sqr + other.sqr, add + other.add, reduce + other.reduce,
                    invert + other.invert};
  }
  bool operator==(const FieldCounts&) const = default;
};

/// A formula compiled for one field: a straight list of kernel calls, with no branch on any value.
///
/// Its arguments and its result are runs of elements within the bounds that tracer.hpp made it for.
class Program {
 public:
  static constexpr int max_arguments = 3;
  using Arguments = std::array<const Limb*, max_arguments>;

  /// The memory of one run.
  struct Call {
    Limb* result;
    Arguments arguments;
    Limb* scratch;
  };
  static constexpr std::size_t max_together = 4;

  /// `result` and `scratch` must overlap neither an argument nor each other.
  void run(Limb* result, const Arguments& arguments, Limb* scratch) const {
    if (lanes_ != nullptr) return run_in_lanes(std::array{Call{result, arguments, scratch}});
    const std::array<const Limb*, 2 + max_arguments> bases{scratch, result, arguments[0], arguments[1],
                                                           arguments[2]};
    const std::array<Limb*, 2> outputs{scratch, result};
    for (const Instruction& step : instructions_) {
      step.kernel(outputs[step.out.base] + step.out.offset, bases[step.a.base] + step.a.offset,
                  bases[step.b.base] + step.b.offset, step.multiple, *kernels_);
    }
  }

  /// Up to max_together independent runs, which share the lanes where there are any.
  void run_together(std::span<const Call> calls) const {
    if (lanes_ != nullptr) return run_in_lanes(calls);
    for (const Call& call : calls) run(call.result, call.arguments, call.scratch);
  }

  /// Replaces the first argument by the result. `work` has work_limbs().
  void update(Limb* value, Limb* work, const Limb* second = nullptr, const Limb* third = nullptr) const {
    run(work, {value, second, third}, work + result_limbs_);
    std::copy_n(work, result_limbs_, value);
  }

  [[nodiscard]] std::size_t work_limbs() const { return result_limbs_ + scratch_limbs_; }
  [[nodiscard]] std::size_t scratch_limbs() const { return scratch_limbs_; }
  [[nodiscard]] std::size_t result_limbs() const { return result_limbs_; }
  [[nodiscard]] const FieldCounts& counts() const { return counts_; }
  /// Never Over::working.
  [[nodiscard]] Over over() const { return over_; }
  [[nodiscard]] bool in_lanes() const { return lanes_ != nullptr; }
  /// For a program in lanes: the estimated picoseconds of this many runs together, inversions apart.
  [[nodiscard]] std::int64_t lane_time(int together) const;

 private:
  friend class Tracer;

  struct Place {
    static constexpr std::uint16_t scratch = 0;
    static constexpr std::uint16_t result = 1;
    static constexpr std::uint16_t first_argument = 2;

    std::uint16_t base = scratch;
    std::uint16_t offset = 0;  ///< In limbs.
  };

  struct Instruction {
    fp_asm::Kernel kernel;
    const Limb* multiple;
    Place out, a, b;
    Step step;
    std::uint8_t pack;  ///< In lanes: how many instructions, from this one on, are one call.
  };

  void run_in_lanes(std::span<const Call> calls) const;

  const Field* field_ = nullptr;
  const fp_asm::Kernels* kernels_ = nullptr;
  const Lanes* lanes_ = nullptr;
  std::vector<Instruction> instructions_;
  std::size_t scratch_limbs_ = 0;
  std::size_t result_limbs_ = 0;
  FieldCounts counts_;
  Over over_ = Over::fp2;
};

}  // namespace esidh::core
