#pragma once

#include <vector>

#include "core/compiler/tracer.hpp"
#include "core/curves/curve_programs.hpp"
#include "core/formulas/dual.hpp"
#include "core/formulas/edwards_isogeny.hpp"
#include "core/formulas/weierstrass.hpp"

// Between a formula's types and a program's runs of elements.

namespace esidh::core {

using Symbols = std::vector<Symbol>;

/// Reads one argument of a program, element by element.
class Argument {
 public:
  Argument(Tracer& tracer, int number, Bound of_constants)
      : tracer_(&tracer), number_(number), of_constants_(of_constants) {}

  Symbol element() { return tracer_->input(number_, next_++); }
  XPoint<Symbol> point() { return {element(), element()}; }
  Dual<Symbol> dual() { return {element(), element()}; }
  Tangent<Symbol> tangent() { return {dual(), dual()}; }
  YPoint<Symbol> edwards_point() { return {constant(), constant()}; }
  Curve<Symbol> curve() { return {constant(), constant(), constant()}; }
  AffinePoint<Symbol> affine_point() { return {element(), element()}; }
  CombPoint<Symbol> comb_point() { return {element(), element(), element(), element()}; }

  /// A point with Z = 1, of which only X is stored.
  XPoint<Symbol> affine_x() { return {element(), tracer_->unit_input(number_, -1)}; }

  /// The half of a start curve that makes multiplying by `degree` cheaper.
  Curve<Symbol> start_curve(int degree) {
    if (degree != 3) return {element(), element(), unit()};
    next_ += curve_elements;
    return {element(), unit(), element()};
  }

  /// Calls `use` with an isogeny of the type that has this degree.
  template <class F = Symbol, class Use>
  Symbols with_isogeny(unsigned degree, Use use) {
    if (degree == 2) return use(TwoIsogeny<F>{constant(), constant()});
    if (degree == 4) return use(FourIsogeny<F>{constant(), constant(), constant()});
    return use(odd_isogeny<F>(degree));
  }

  template <class Use>
  Symbols with_edwards_isogeny(unsigned degree, Use use) {
    if (degree == 2) return use(EdwardsTwoIsogeny<Symbol>{edwards_point()});
    if (degree == 4)
      return use(EdwardsFourIsogeny<Symbol>{edwards_point(), constant(), constant(), constant()});
    return use(EdwardsOddIsogeny<Symbol>{odd_isogeny<Symbol>(degree)});
  }

 private:
  template <class F>
  OddIsogeny<F> odd_isogeny(unsigned degree) {
    OddIsogeny<F> isogeny{degree, {}, {}};
    while (isogeny.pairs.size() < degree / 4) isogeny.pairs.push_back({constant(), constant(), constant()});
    if (degree % 4 == 3) isogeny.singles.push_back({constant(), constant()});
    return isogeny;
  }

  Symbol constant() { return tracer_->input(number_, next_++, of_constants_); }
  Symbol unit() { return tracer_->unit_input(number_, next_++); }

  Tracer* tracer_;
  int number_;
  Bound of_constants_;
  int next_ = 0;
};

inline Symbols flat(const XPoint<Symbol>& p) { return {p.x, p.z}; }
inline Symbols flat(const Tangent<Symbol>& p) {
  return {p.x.value, p.x.slope.value(), p.z.value, p.z.slope.value()};
}
inline Symbols flat(const YPoint<Symbol>& p) { return {p.y, p.z}; }
inline Symbols flat(const Curve<Symbol>& curve) { return {curve.a_plus, curve.a_minus, curve.c4}; }
inline Symbols flat(const CombPoint<Symbol>& p) { return {p.x, p.y, p.zz, p.zzz}; }
inline Symbols flat(const TwoIsogeny<Symbol>& isogeny) { return {isogeny.sum, isogeny.diff}; }
inline Symbols flat(const FourIsogeny<Symbol>& isogeny) {
  return {isogeny.sum, isogeny.diff, isogeny.four_z2};
}

inline Symbols flat(const EdwardsFourIsogeny<Symbol>& isogeny) {
  return {isogeny.kernel.y, isogeny.kernel.z, isogeny.sum2, isogeny.diff2, isogeny.both};
}

inline Symbols flat(const OddIsogeny<Symbol>& isogeny) {
  Symbols symbols;
  for (const auto& pair : isogeny.pairs) symbols.insert(symbols.end(), {pair.sum, pair.diff, pair.mixed});
  for (const auto& single : isogeny.singles) symbols.insert(symbols.end(), {single.sum, single.diff});
  return symbols;
}

/// Lays the two out as a start curve.
inline Symbols flat(const std::array<Curve<Symbol>, 2>& curves) {
  Symbols both = flat(curves[0]);
  for (const Symbol& symbol : flat(curves[1])) both.push_back(symbol);
  return both;
}

struct Arguments {
  Argument a, b, c;
};

template <class Formula>
Program compile(const Field& field, Formula formula, Bound result_bound = Bounds::at_rest,
                Over over = Over::working) {
  Tracer tracer(field, over);
  const auto argument = [&](int number) { return Argument(tracer, number, field.bounds().of_constants()); };
  return tracer.compile(formula(Arguments{argument(0), argument(1), argument(2)}), result_bound);
}

template <class Formula>
Program compile_constants(const Field& field, Formula formula) {
  return compile(field, formula, field.bounds().of_constants());
}

/// Compiles a formula whose result is a point in this form.
template <class Formula>
Program compile_point(const Field& field, Form form, Formula formula) {
  return form == Form::edwards ? compile_constants(field, formula) : compile(field, formula);
}

/// Calls `use` with a point of the type that has this form.
template <class Use>
Symbols with_point(Argument& from, Form form, Use use) {
  return form == Form::edwards ? use(from.edwards_point()) : use(from.point());
}

inline XPoint<Symbol> read_as_montgomery(Argument& from, Form form) {
  return form == Form::edwards ? on_montgomery(from.edwards_point()) : from.point();
}

inline YPoint<Symbol> read_as_edwards(Argument& from, Form form) {
  return form == Form::edwards ? from.edwards_point() : on_edwards(from.point());
}

inline Symbols written_in(Form form, const XPoint<Symbol>& p) {
  return form == Form::edwards ? flat(on_edwards(p)) : flat(p);
}

}  // namespace esidh::core
