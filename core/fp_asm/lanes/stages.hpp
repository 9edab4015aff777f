#pragma once

#include <span>

#include "core/fp_asm/lanes/steps.hpp"

namespace esidh::fp_asm::lanes {

/// An element of Fp2, as the sums that give its two parts.
using Value = std::array<Sum, 2>;

/// Writes the steps of one stage after another, with a fresh row for each result.
///
/// In a batch all lanes do the same, so its stages are written for a single lane.
class StageWriter {
 public:
  struct Operands {
    const Value* a;
    const Value* b;
    bool is_square;
  };
  struct Output {
    Place place;
    const Value* value;
  };

  StageWriter(const Target& target, bool is_batch) : target_(target), is_batch_(is_batch) {}

  /// This many elements fit a row, or in a batch a pair of rows.
  [[nodiscard]] int slots() const { return is_batch_ ? 1 : target_.width / 2; }

  /// An element behind a pointer, or in the scratch space.
  [[nodiscard]] Value element(int pointer, int index, bool in_rows = false) const;

  // These return one result for each member.

  std::vector<Value> multiply(Layout layout, std::span<const Operands> members);
  /// Gives the sums of two products in the single layout, with one reduction for each part.
  std::vector<Value> multiply_and_add(std::span<const Operands> firsts, std::span<const Operands> seconds);
  /// Copies up to slots() values into a row, where a null leaves its slot empty. More values get a lane each.
  std::vector<Value> copy(std::span<const Value* const> members);
  /// The same, but it also lowers their bounds to the least.
  std::vector<Value> lower(std::span<const Value* const> members);

  Value invert(const Value& value);
  /// The places are elements.
  void store(std::vector<Output> outputs);
  /// Writes a whole result that lies in rows.
  void store_rows(int pointer, std::span<const Value* const> values);

  /// Lets a row that nothing reads any more take another result.
  [[nodiscard]] Steps finish();

 private:
  using Lanes = std::vector<Sum>;

  void start_pass();
  /// Adds a vector to the present pass, and returns its register.
  int mix(const Lanes& lanes, std::vector<Place> stores = {});
  int mix(std::vector<Layer> layers, std::vector<Place> stores = {});
  /// The same for a factor.
  int factor(int row, const Lanes& lanes, int parts);
  /// Turns the vector in a register into a factor. Later mixes see that factor in the register.
  void make_factor(int row, int vector, int parts = 1);
  /// Gives the registers of the real and the imaginary parts, with a member in each lane.
  std::array<int, 2> split(std::span<const Operands> members, const Value* Operands::* which);
  /// These call the subroutines. The second returns the row of its result.
  void wide_product(int out, int x, int y, int onto = Step::no_sum);
  int product(int x, int y, int onto = Step::no_sum);
  /// Makes the six factors of the single layout, from the row `first` on.
  void karatsuba_factors(std::span<const Operands> members, int first);

  std::vector<Value> spread(std::span<const Operands> members);
  std::vector<Value> paired(std::span<const Operands> members);
  std::vector<Value> single(std::span<const Operands> members);
  std::vector<Value> single_squares(std::span<const Operands> members);

  const Target& target_;
  bool is_batch_;
  Steps steps_;
  int next_register_ = 0;
};

}  // namespace esidh::fp_asm::lanes
