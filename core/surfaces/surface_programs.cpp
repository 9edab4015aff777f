#include "core/surfaces/surface_programs.hpp"

#include <tuple>

#include "core/compiler/tracer.hpp"
#include "core/surfaces/layout.hpp"

namespace esidh::core {
namespace {

using Pairs = Two<PointPair<Symbol>>;
using Points = Two<Theta<Symbol>>;

/// Compiles a function of one or two values.
template <class... Values, class Formula>
Program compiled(const Field& field, Formula formula) {
  Tracer tracer(field);
  int argument = -1;
  const auto elements_of_next = [&](bool in_rows) {
    if (++argument; in_rows) tracer.lay_in_rows(argument);
    return [&, index = 0]() mutable { return tracer.input(argument, index++); };
  };
  const std::tuple<Values...> values{read_value<Values>(elements_of_next(lies_in_rows<Values>))...};
  const auto result = std::apply(formula, values);
  if (lies_in_rows<std::remove_const_t<decltype(result)>>) tracer.lay_in_rows(fp_asm::Formula::the_result);
  return tracer.compile(elements_of<Symbol>(result));
}

}  // namespace

SurfacePrograms::SurfacePrograms(const Field& field) {
  using Isogeny = ThetaIsogeny<Symbol>;
  using Checked = CheckedStep<Symbol>;
  using Surface = ThetaSurface<Symbol>;
  theta.multiply_first = compiled<Pairs, Two<Symbol>>(field, [](const Pairs& p, const Two<Symbol>& curves) {
    return Pairs{doubled(p[0], curves), doubled(p[1], curves)};
  });
  theta.multiply = compiled<Points, Surface>(field, [](const Points& p, const Surface& surface) {
    return Points{surface.doubled(p[0]), surface.doubled(p[1])};
  });
  theta.construct = compiled<Points, Checked>(field, [](const Points& p, const Checked& before) {
    return before.next(hadamard(p[0]), hadamard(p[1]));
  });
  theta.codomain = compiled<Isogeny>(
      field, [](const Isogeny& step) { return Surface::from_null_point(step.null_point()); });
  theta.evaluate = compiled<Points, Isogeny>(field, [](const Points& p, const Isogeny& step) {
    return Points{step.image_of_squares(p[0]), step.image_of_squares(p[1])};
  });

  gluing.multiply_first = theta.multiply_first;
  gluing.multiply = theta.multiply;
  gluing.construct = compiled<Pairs, Two<Symbol>>(field, [](const Pairs& p, const Two<Symbol>& curves) {
    const auto basis = GluingBasis<Symbol>::from_kernel(doubled(p[0], curves), doubled(p[1], curves), curves);
    return Gluing<Symbol>{Checked::first(basis.trace_of(p[0]), basis.trace_of(p[1])), basis};
  });
  gluing.codomain = compiled<Isogeny>(
      field, [](const Isogeny& step) { return Surface::from_null_point(glued_null_point(step)); });
  gluing.evaluate = compiled<Pairs, Gluing<Symbol>>(field, [](const Pairs& p, const Gluing<Symbol>& glue) {
    const auto image = [&](const PointPair<Symbol>& pair) {
      return squares(glue.step.isogeny.image_of_trace(glue.basis.trace_of(pair)));
    };
    return Points{image(p[0]), image(p[1])};
  });
}

}  // namespace esidh::core
