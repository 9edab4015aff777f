#include "core/curve_programs.hpp"

#include "core/isogeny.hpp"
#include "core/tracer.hpp"
#include "core/weierstrass.hpp"

namespace esidh::core {
namespace {

using Symbols = std::vector<Symbol>;

/// Reads one argument of a program, element by element.
class Argument {
 public:
  Argument(Tracer& tracer, int number, Bound of_constants)
      : tracer_(&tracer), number_(number), of_constants_(of_constants) {}

  Symbol element() { return tracer_->input(number_, next_++); }
  XPoint<Symbol> point() { return {element(), element()}; }
  Curve<Symbol> curve() { return {constant(), constant(), constant()}; }
  AffinePoint<Symbol> affine_point() { return {element(), element()}; }
  CombPoint<Symbol> comb_point() { return {element(), element(), element(), element()}; }

  /// The half of a start curve that makes multiplying by `degree` cheaper.
  Curve<Symbol> start_curve(int degree) {
    if (degree != 3) return {element(), element(), unit()};
    next_ += curve_elements;
    return {element(), unit(), element()};
  }

  /// Calls `use` with an isogeny of the type that has this degree.
  template <class Use>
  Symbols with_isogeny(unsigned degree, Use use) {
    if (degree == 2) return use(TwoIsogeny<Symbol>{constant(), constant()});
    if (degree == 4) return use(FourIsogeny<Symbol>{constant(), constant(), constant()});
    OddIsogeny<Symbol> isogeny{degree, {}, {}};
    while (isogeny.pairs.size() < degree / 4) isogeny.pairs.push_back({constant(), constant(), constant()});
    if (degree % 4 == 3) isogeny.singles.push_back({constant(), constant()});
    return use(isogeny);
  }

 private:
  Symbol constant() { return tracer_->input(number_, next_++, of_constants_); }
  Symbol unit() { return tracer_->unit_input(number_, next_++); }

  Tracer* tracer_;
  int number_;
  Bound of_constants_;
  int next_ = 0;
};

Symbols flat(const XPoint<Symbol>& p) { return {p.x, p.z}; }
Symbols flat(const Curve<Symbol>& curve) { return {curve.a_plus, curve.a_minus, curve.c4}; }
Symbols flat(const CombPoint<Symbol>& p) { return {p.x, p.y, p.zz, p.zzz}; }
Symbols flat(const TwoIsogeny<Symbol>& isogeny) { return {isogeny.sum, isogeny.diff}; }
Symbols flat(const FourIsogeny<Symbol>& isogeny) { return {isogeny.sum, isogeny.diff, isogeny.four_z2}; }

Symbols flat(const OddIsogeny<Symbol>& isogeny) {
  Symbols symbols;
  for (const auto& pair : isogeny.pairs) symbols.insert(symbols.end(), {pair.sum, pair.diff, pair.mixed});
  for (const auto& single : isogeny.singles) symbols.insert(symbols.end(), {single.sum, single.diff});
  return symbols;
}

struct Arguments {
  Argument a, b, c;
};

template <class Formula>
Program compile(const Field& field, Formula formula, Bound result_bound = Bounds::at_rest) {
  Tracer tracer(field);
  const auto argument = [&](int number) { return Argument(tracer, number, field.bounds().of_constants()); };
  return tracer.compile(formula(Arguments{argument(0), argument(1), argument(2)}), result_bound);
}

template <class Formula>
Program compile_constants(const Field& field, Formula formula) {
  return compile(field, formula, field.bounds().of_constants());
}

}  // namespace

StepPrograms::StepPrograms(const Field& field, int degree) {
  multiply =
      compile(field, [&](Arguments in) { return flat(multiplied(in.a.point(), degree, in.b.curve())); });
  multiply_first = compile(
      field, [&](Arguments in) { return flat(multiplied(in.a.point(), degree, in.b.start_curve(degree))); });
  construct = compile_constants(field, [&](Arguments in) {
    if (degree == 2) return flat(TwoIsogeny<Symbol>::from_kernel(in.a.point()));
    if (degree == 4) return flat(FourIsogeny<Symbol>::from_kernel(in.a.point()));
    return flat(OddIsogeny<Symbol>::from_kernel(in.a.point(), degree, in.b.curve()));
  });
  codomain = compile_constants(field, [&](Arguments in) {
    return in.a.with_isogeny(degree,
                             [&](const auto& isogeny) { return flat(isogeny.codomain(in.b.curve())); });
  });
  evaluate = compile(field, [&](Arguments in) {
    return in.b.with_isogeny(degree, [&](const auto& isogeny) { return flat(isogeny.image(in.a.point())); });
  });
}

CurvePrograms::CurvePrograms(const Field& field) {
  normalise = compile(field, [](Arguments in) {
    const auto [for_doubling, for_tripling] = normalised(in.a.curve());
    Symbols both = flat(for_doubling);
    for (const Symbol& symbol : flat(for_tripling)) both.push_back(symbol);
    return both;
  });
  ladder_double =
      compile(field, [](Arguments in) { return flat(doubled(in.a.point(), in.b.start_curve(2))); });
  ladder_add =
      compile(field, [](Arguments in) { return flat(added(in.a.point(), in.b.point(), in.c.point())); });
  comb_add = compile(field, [](Arguments in) { return flat(added(in.a.comb_point(), in.b.affine_point())); });
  comb_finish = compile(field, [](Arguments in) {
    return flat(on_montgomery(added(in.a.comb_point(), in.b.affine_point()), in.c.element()));
  });
  public_key = compile(field, [](Arguments in) {
    const auto xs = affine(in.a.point(), in.b.point(), in.c.point());
    return Symbols(xs.begin(), xs.end());
  });
  j_invariant = compile(field, [](Arguments in) { return Symbols{core::j_invariant(in.a.curve())}; });
}

}  // namespace esidh::core
