#include "core/curves/curve_programs.hpp"

#include "core/curves/formula_io.hpp"

namespace esidh::core {
namespace {

void compile_edwards_isogeny(StepPrograms& step, const Field& field, int degree, Form chain) {
  step.construct = compile_constants(field, [&](Arguments in) {
    if (degree == 2) return flat(read_as_edwards(in.a, chain));
    if (degree == 4) return flat(EdwardsFourIsogeny<Symbol>::from_kernel(read_as_edwards(in.a, chain)));
    // The kernel's multiples are point arithmetic, which stays in the chain's form.
    return with_point(in.a, chain, [&](const auto& kernel) {
      return flat(OddIsogeny<Symbol>::from_kernel(kernel, degree, in.b.curve()));
    });
  });
  step.codomain = compile_constants(field, [&](Arguments in) {
    return in.a.with_edwards_isogeny(
        degree, [&](const auto& isogeny) { return flat(isogeny.codomain(in.b.curve())); });
  });
  step.evaluate = compile_point(field, chain, [&](Arguments in) {
    return in.b.with_edwards_isogeny(degree, [&](const auto& isogeny) {
      return written_in(chain, isogeny.image(read_as_edwards(in.a, chain)));
    });
  });
}

void compile_montgomery_isogeny(StepPrograms& step, const Field& field, int degree) {
  step.construct = compile_constants(field, [&](Arguments in) {
    if (degree == 2) return flat(TwoIsogeny<Symbol>::from_kernel(in.a.point()));
    if (degree == 4) return flat(FourIsogeny<Symbol>::from_kernel(in.a.point()));
    return flat(OddIsogeny<Symbol>::from_kernel(in.a.point(), degree, in.b.curve()));
  });
  step.codomain = compile_constants(field, [&](Arguments in) {
    return in.a.with_isogeny(degree,
                             [&](const auto& isogeny) { return flat(isogeny.codomain(in.b.curve())); });
  });
  step.evaluate = compile(field, [&](Arguments in) {
    return in.b.with_isogeny(degree, [&](const auto& isogeny) { return flat(isogeny.image(in.a.point())); });
  });
}

}  // namespace

Program multiplication_program(const Field& field, int degree, Form form, bool on_start_curve, int times) {
  return compile_point(field, form, [&](Arguments in) {
    const Curve<Symbol> curve = on_start_curve ? in.b.start_curve(degree) : in.b.curve();
    return with_point(in.a, form, [&](auto p) {
      for (int i = 0; i < times; ++i) p = multiplied(p, degree, curve);
      return flat(p);
    });
  });
}

Program tangent_program(const Field& field, int degree) {
  return compile(field,
                 [&](Arguments in) {
                   return in.b.with_isogeny<Dual<Symbol>>(
                       degree, [&](const auto& isogeny) { return flat(isogeny.image(in.a.tangent())); });
                 })
      .packed(field.form().full_pack());
}

StepPrograms::StepPrograms(const Field& field, int degree, Forms forms)
    : multiply(multiplication_program(field, degree, forms.chain, false)),
      multiply_first(multiplication_program(field, degree, forms.chain, true)) {
  if (forms.isogenies == Form::edwards) {
    compile_edwards_isogeny(*this, field, degree, forms.chain);
  } else {
    compile_montgomery_isogeny(*this, field, degree);
  }
  evaluate = evaluate.packed(field.form().full_pack());
}

CurvePrograms::CurvePrograms(const Field& field, Forms forms) {
  normalise = compile(field, [](Arguments in) { return flat(normalised(in.a.curve())); });
  ladder_double = compile_point(field, forms.ladder, [&](Arguments in) {
    return with_point(in.a, forms.ladder,
                      [&](const auto& p) { return flat(doubled(p, in.b.start_curve(2))); });
  });
  ladder_add = compile_point(field, forms.ladder, [&](Arguments in) {
    if (forms.ladder == Form::montgomery) return flat(added(in.a.point(), in.b.point(), in.c.point()));
    const YPoint<Symbol> p = in.a.edwards_point();
    return flat(added(p, in.b.edwards_point(), in.c.edwards_point(), in.a.curve()));
  });
  if (forms.ladder != forms.chain) {
    ladder_finish = compile_point(field, forms.chain, [&](Arguments in) {
      return written_in(forms.chain, read_as_montgomery(in.a, forms.ladder));
    });
  }
  comb_add = compile(field, [](Arguments in) { return flat(added(in.a.comb_point(), in.b.affine_point())); });
  comb_merge = compile(field, [](Arguments in) { return flat(added(in.a.comb_point(), in.b.comb_point())); });
  comb_finish = compile_point(field, forms.chain, [&](Arguments in) {
    return written_in(forms.chain,
                      on_montgomery(added(in.a.comb_point(), in.b.affine_point()), in.c.element()));
  });
  affine_riders = compile(field, [&](Arguments in) {
    const auto xs = affine(read_as_montgomery(in.a, forms.chain), read_as_montgomery(in.b, forms.chain),
                           read_as_montgomery(in.c, forms.chain));
    return Symbols(xs.begin(), xs.end());
  });
  j_invariant = compile(field, [&](Arguments in) {
    const Curve<Symbol> curve = in.a.curve();
    return Symbols{forms.chain == Form::edwards ? edwards_j_invariant(curve) : core::j_invariant(curve)};
  });
}

}  // namespace esidh::core
