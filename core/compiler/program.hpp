#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/field/field.hpp"

namespace esidh::core {

using fp_asm::Opcode;

/// What a formula executes, in its field.
struct FieldCounts {
  int mul = 0;
  int sqr = 0;
  int add = 0;     ///< Additions and subtractions.
  int reduce = 0;  ///< Where one takes in an addition, that is not counted again.
  int invert = 0;

  FieldCounts& operator+=(const FieldCounts& other) {
    return *this = {mul + other.mul, sqr + other.sqr, add + other.add, reduce + other.reduce,
                    invert + other.invert};
  }
  bool operator==(const FieldCounts&) const = default;
};

/// A formula compiled for one field: a straight list of routine calls, with no branch on any value.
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

  /// `result` and `scratch` must overlap neither an argument nor each other.
  void run(Limb* result, const Arguments& arguments, Limb* scratch) const {
    const Call call{result, arguments, scratch};
    in_lanes_ ? run_in_lanes(std::span<const Call, 1>(&call, 1)) : run_on_limbs(call);
  }

  /// Makes up to fp_asm::max_width independent runs, which share the lanes where there are any.
  void run_together(std::span<const Call> calls) const {
    if (in_lanes_) return calls.size() == 1 ? run_in_lanes(calls.first<1>()) : run_in_lanes(calls);
    for (const Call& call : calls) run_on_limbs(call);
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
  /// It is Over::fp or Over::fp2, whatever the form.
  [[nodiscard]] Over over() const { return over_; }
  [[nodiscard]] bool in_lanes() const { return in_lanes_; }
  /// The estimated picoseconds of this many runs together, without the inversions. It is for programs over
  /// Fp2.
  [[nodiscard]] std::int64_t price(int together) const;

 private:
  friend class Tracer;

  struct Place {
    static constexpr std::uint16_t scratch = 0;
    static constexpr std::uint16_t result = 1;
    static constexpr std::uint16_t first_argument = 2;

    std::uint16_t base = scratch;
    std::uint16_t offset = 0;  ///< It counts limbs.
  };

  struct Instruction {
    fp_asm::Routine routine;
    const Limb* constant;
    Place out, a, b;
    Opcode opcode;
    std::uint8_t bundled;  ///< The size of its bundle, whose instructions follow each other.
  };

  void run_on_limbs(const Call& call) const;
  template <std::size_t Extent>
  void run_in_lanes(std::span<const Call, Extent> calls) const;

  const Field* field_ = nullptr;
  const fp_asm::Routines* routines_ = nullptr;
  const WorkingForm* form_ = nullptr;
  bool in_lanes_ = false;
  std::vector<Instruction> instructions_;
  std::size_t scratch_limbs_ = 0;
  std::size_t result_limbs_ = 0;
  FieldCounts counts_;
  Over over_ = Over::fp2;
};

}  // namespace esidh::core
