#pragma once

#include <map>

#include "core/compiler/program.hpp"
#include "core/numbers/kernel_layout.hpp"

// The pieces of an isogeny by the square-root Velu formulas, on the Montgomery curve and in the terms of
// curve_programs.hpp. A "product" is two elements: the part of f and g, or of the codomain's two products,
// that comes from some shares of the giant steps.

namespace esidh::core {

/// The short formulas that the pieces of all degrees call.
class LargeFormulas {
 public:
  /// Those that depend on the number of baby steps.
  struct ForBabies {
    ForBabies(const Field& field, int babies);

    Program giant;              ///< a giant step's fractions, their inverse -> the next inverse, its powers
    Program polynomials;        ///< point, the baby steps' constants, 1 -> polynomials
    Program curve_polynomials;  ///< the baby steps' constants, 1 -> polynomials
    Program factor;        ///< a giant step's powers, polynomials, product (not read in lanes) -> product
    Program curve_factor;  ///< The same for the codomain.
    /// In lanes, these are the last two with a giant step in each lane.
    Program::Code factors, curve_factors;
  };

  explicit LargeFormulas(const Field& of);

  /// They are compiled when they are first asked for.
  const ForBabies& for_babies(int babies) {
    return by_babies_.try_emplace(babies, field, babies).first->second;
  }

  const Field& field;
  Program copy;       ///< point -> point
  Program doubling;   ///< point, curve -> point
  Program addition;   ///< P, Q, P - Q -> P + Q
  Program baby;       ///< point, curve -> a baby step's constants
  Program fractions;  ///< point, the product of the denominators before it -> the fractions of a giant step
  Program inverses;   ///< two elements -> their inverses
  Program element_product;    ///< a, b -> ab
  Program squaring;           ///< product -> product
  Program merging;            ///< product, product -> product
  Program factor;             ///< a point of the rest, point, product -> product
  Program curve_factor;       ///< a point of the rest, product -> product
  Program from_curve;         ///< curve -> its A + 2C and A - 2C, as a product
  Program to_curve;           ///< The reverse.
  Program::Code ladder_step;  ///< In lanes, this is an addition and a doubling together.

 private:
  std::map<int, ForBabies> by_babies_;
};

/// point, curve or start curve -> [degree]point, for an odd degree of any size.
Program large_multiplication(const LargeFormulas& formulas, int degree);

/// The pieces of one odd prime degree.
struct LargePrograms {
  LargePrograms(LargeFormulas& formulas, int degree);

  KernelLayout layout;
  Program baby_steps;         ///< kernel point, curve -> baby steps
  Program giant_steps;        ///< baby steps or the share before, curve -> a share of the giant steps
  Program giant_powers;       ///< a share -> its powers
  Program rest_steps;         ///< kernel point, curve -> rest
  Program polynomials;        ///< point, baby steps -> polynomials
  Program resultant;          ///< a share's powers, polynomials -> product
  Program merge;              ///< product, product -> product
  Program evaluate;           ///< point, rest, the product of all shares -> point
  Program curve_polynomials;  ///< baby steps -> polynomials
  Program curve_resultant;    ///< a share's powers, polynomials -> product
  Program codomain;           ///< rest, curve, the product of all shares -> curve
};

/// The short formulas of a point's pieces, for a tangent. A product is then a tangent too.
class LargeTangentFormulas {
 public:
  struct ForBabies {
    ForBabies(const Field& field, int babies);

    Program polynomials;  ///< It is as in LargeFormulas.
    Program factor;       ///< a giant step's powers, polynomials, product -> product
  };

  explicit LargeTangentFormulas(const Field& of);

  const ForBabies& for_babies(int babies) {
    return by_babies_.try_emplace(babies, field, babies).first->second;
  }

  const Field& field;
  Program factor;  ///< a point of the rest, tangent, product -> product
  Program finish;  ///< tangent, the product over half of the kernel -> tangent

 private:
  std::map<int, ForBabies> by_babies_;
};

/// The pieces that take a tangent through an isogeny, from what LargePrograms has made of its kernel.
struct LargeTangentPrograms {
  LargeTangentPrograms(LargeTangentFormulas& formulas, int degree);

  Program polynomials;  ///< tangent, baby steps -> polynomials
  Program resultant;    ///< a share's powers, polynomials, the product of the shares before -> product
  Program evaluate;     ///< tangent, rest, the product of all shares -> tangent
};

}  // namespace esidh::core
