#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/field.hpp"

namespace esidh::core {

/// The field that a formula computes in, by the parts of an element.
enum class Over { fp = 1, fp2 = 2 };

/// What a formula executes, in its field.
struct FieldCounts {
  int mul = 0;
  int sqr = 0;
  int add = 0;  ///< Additions and subtractions.
  int reduce = 0;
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

  /// `result` and `scratch` must overlap neither an argument nor each other.
  void run(Limb* result, const Arguments& arguments, Limb* scratch) const {
    const std::array<const Limb*, 2 + max_arguments> bases{scratch, result, arguments[0], arguments[1],
                                                           arguments[2]};
    const std::array<Limb*, 2> outputs{scratch, result};
    for (const Instruction& step : instructions_) {
      step.kernel(outputs[step.out.base] + step.out.offset, bases[step.a.base] + step.a.offset,
                  bases[step.b.base] + step.b.offset, step.multiple, *kernels_);
    }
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
  [[nodiscard]] Over over() const { return over_; }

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
  };

  const fp_asm::Kernels* kernels_ = nullptr;
  std::vector<Instruction> instructions_;
  std::size_t scratch_limbs_ = 0;
  std::size_t result_limbs_ = 0;
  FieldCounts counts_;
  Over over_ = Over::fp2;
};

}  // namespace esidh::core
