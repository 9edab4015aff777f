#include "core/curves/cln16_programs.hpp"

#include "core/curves/formula_io.hpp"
#include "core/formulas/cln16.hpp"

namespace esidh::core {

Cln16Programs::Cln16Programs(const Field& field, Form chain) {
  const auto over_fp = [&](auto formula) { return compile(field, formula, Bounds::at_rest, Over::fp); };
  first_evaluate = compile_point(field, chain, [&](Arguments in) {
    return written_in(chain, first_image(read_as_montgomery(in.a, chain), in.b.start_curve(2)));
  });
  first_codomain =
      compile(field, [](Arguments in) { return flat(normalised(core::first_codomain(in.a.curve()))); });
  base_ladder = over_fp([](Arguments in) {
    const XPoint<Symbol> r = in.a.point();
    const XPoint<Symbol> difference = in.b.affine_x();
    const XPoint<Symbol> a24 = in.b.affine_x();
    const XPoint<Symbol> twofold = doubled(r, Curve<Symbol>{a24.x, a24.x - a24.z, a24.z});
    const XPoint<Symbol> sum = added(r, in.a.point(), difference);
    return Symbols{twofold.x, twofold.z, sum.x, sum.z};
  });
  base_kernel = over_fp([&](Arguments in) {
    const XPoint<Symbol> multiple = in.a.point();
    const auto [real, imaginary, z] = distorted_sum(in.b.element(), multiple, in.a.point());
    // The change of form is linear, so the parts take it apart.
    const Symbol zero = z - z;  // NOLINT(misc-redundant-expression)
    const Symbols reals = written_in(chain, {real, z});
    const Symbols imaginaries = written_in(chain, {imaginary, zero});
    return Symbols{reals[0], imaginaries[0], reals[1], imaginaries[1]};
  });
  base_affine = over_fp([](Arguments in) {
    const XPoint<Symbol> r = in.a.point();
    return Symbols{r.x * inverse(r.z)};
  });
}

}  // namespace esidh::core
