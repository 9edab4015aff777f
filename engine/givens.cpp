#include "engine/givens.hpp"

#include "core/curves/stored_points.hpp"
#include "core/formulas/edwards.hpp"

namespace esidh::engine {
namespace {

using Kind = strategies::Given::Kind;

core::Limb* store_point(core::Limb* out, const core::Fp2& x, core::Form form) {
  if (form == core::Form::montgomery) return store(out, point_at(x));
  const auto [y, z] = on_edwards(point_at(x));
  return store(store(out, y), z);
}

void store_for_ladder(core::Limb* out, Kind kind, const core::Basis& basis, core::Form form) {
  if (kind == Kind::basis_q) {
    store_point(out, basis.xq, form);
  } else {
    store_point(store_point(out, basis.xp, form), basis.xpq, form);
  }
}

/// A ladder over Fp starts with the neutral element and (x : 1). Its constants are x and (a + 2)/4.
void store_for_base_ladder(core::Limb* out, Kind kind, const core::Fp& a, const core::Fp& x) {
  const core::Fp unit(x.field(), x.field().one());
  if (kind == Kind::base_start) {
    for (const core::Fp& each : {unit, core::Fp(x.field()), x, unit}) out = each.store(out);
  } else {
    const core::Curve<core::Fp> curve = curve_with(a, unit);
    (curve.a_plus * inverse(curve.c4)).store(x.store(out));
  }
}

}  // namespace

void load_givens(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                 FixedBases& fixed) {
  for (int given = 0; given < std::ssize(graph.givens); ++given) {
    core::Limb* const out = workspace.place_of(strategies::given_value(given));
    const auto [kind, index] = graph.givens[given];
    switch (kind) {
      case Kind::start_curve: {
        const auto [for_doubling, for_tripling] = normalised(fixed.curve());
        store(store(out, for_doubling), for_tripling);
        break;
      }
      case Kind::rider: {
        const core::Basis& riders = fixed.riders();
        store_point(out, std::array{riders.xp, riders.xq, riders.xpq}.at(index), forms.chain);
        break;
      }
      case Kind::comb_start: fixed.comb(graph, index).start_var(out, graph.scalars[index].shift); break;
      case Kind::basis_q:
      case Kind::ladder_start: store_for_ladder(out, kind, fixed.basis(graph, index), forms.ladder); break;
      case Kind::base_start:
      case Kind::base_constants:
        if (graph.scalars[index].basis.any())
          store_for_base_ladder(out, kind, real(coefficient(fixed.curve())),
                                real(fixed.basis(graph, index).xp));
        break;
      default: break;
    }
  }
}

void load_givens(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                 const Inputs& inputs) {
  for (int given = 0; given < std::ssize(graph.givens); ++given) {
    core::Limb* const out = workspace.place_of(strategies::given_value(given));
    const auto [kind, index] = graph.givens[given];
    switch (kind) {
      case Kind::given_curve: store(out, *inputs.curve); break;
      case Kind::kernel: store_point(out, *inputs.kernel, forms.chain); break;
      case Kind::rider:
        if (!inputs.riders.empty()) store_point(out, inputs.riders[index], forms.chain);
        break;
      case Kind::basis_q:
      case Kind::ladder_start:
        if (inputs.basis != nullptr) store_for_ladder(out, kind, *inputs.basis, forms.ladder);
        break;
      case Kind::base_start:
      case Kind::base_constants:
        if (graph.scalars[index].basis.none() && inputs.side.x != nullptr)
          store_for_base_ladder(out, kind, *inputs.side.a, *inputs.side.x);
        break;
      default: break;
    }
  }
}

}  // namespace esidh::engine
