#pragma once

#include <vector>

#include "core/fp_asm/formula.hpp"
#include "core/fp_asm/lanes/layers.hpp"
#include "core/fp_asm/lanes/prices.hpp"

// Formulas as the lanes compute them: passes over the digits, and calls of the prime's subroutines.

namespace esidh::fp_asm::lanes {

/// A pass may use the vector registers below this one.
inline constexpr int pass_registers = 13;
/// A pass makes at most this many factors.
inline constexpr int factors_of_pass = 6;

/// Calls have their pointers in this order: the result, the arguments and the scratch space.
inline constexpr int pointers_of_call = sizeof(Call) / sizeof(Limb*);

/// One vector of a pass: how it is made in a register, and where it goes.
struct Mix {
  int target;
  std::vector<Layer> layers;
  /// A whole vector goes to one place. Otherwise element i takes the pair of lanes i.
  std::vector<Place> stores{};
  /// If it is not 0, the vector becomes a factor. Each lane is then a sum of up to this many parts of an
  /// operand: 1 or 2.
  int parts = 0;
};

struct Step {
  enum class Kind {
    pass,
    wide_product,  ///< The double-width sum `out` becomes x y, plus the sum `onto`.
    product,       ///< The row `out` becomes the reduction of that. The sum `onto` stays.
    lower,         ///< The row `out` gets the least bound.
    invert,        ///< The element `out` of the scratch space becomes the inverse of its element x.
  };

  static constexpr int no_sum = -1;

  Kind kind = Kind::pass;
  int x = 0;  ///< In a product, x and y are rows of factors.
  int y = 0;
  int out = 0;
  int onto = no_sum;
  std::vector<Mix> mixes{};
};

/// What the steps are written for.
struct Target {
  int width;
  StagePrices prices;
  /// Whether the difference of two lanes of a product has to be lowered to be within the least bound.
  bool lowers_folds;
  /// This many products in Fp2 may be added before they are reduced: 1 or 2. Each takes the factors of a
  /// pass, and a double-width sum.
  int addends = 1;
};

struct Steps {
  /// The steps of one call of each formula, whose products share the lanes.
  static Steps of_pack(Pack formulas, const Target& target);
  /// The steps of one call on a batch, which has an item in each lane.
  static Steps of_batch(const Formula& formula, const Target& target);

  [[nodiscard]] std::int64_t price(const StagePrices& prices) const;

  std::vector<Step> list;
  int rows = 0;
  int elements = 0;
};

}  // namespace esidh::fp_asm::lanes
