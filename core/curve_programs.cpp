#include "core/curve_programs.hpp"

#include "core/formula_io.hpp"

namespace esidh::core {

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
