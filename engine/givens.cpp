#include "engine/givens.hpp"

#include "core/curves/stored_points.hpp"
#include "core/formulas/edwards.hpp"
#include "core/fp_asm/batch_layout.hpp"

namespace esidh::engine {
namespace {

using Kind = strategies::Given::Kind;

core::Limb* store_point(core::Limb* out, const core::Fp2& x, core::Form form) {
  if (form == core::Form::montgomery) return store(out, point_at(x));
  const auto [y, z] = on_edwards(point_at(x));
  return store(store(out, y), z);
}

core::Limb* store_for_ladder(core::Limb* out, Kind kind, const core::Basis& basis, core::Form form) {
  if (kind == Kind::basis_q) return store_point(out, basis.xq, form);
  return store_point(store_point(out, basis.xp, form), basis.xpq, form);
}

/// A ladder over Fp starts with the neutral element and (x : 1). Its constants are x and (a + 2)/4.
core::Limb* store_for_base_ladder(core::Limb* out, Kind kind, const core::Fp& a, const core::Fp& x) {
  const core::Fp unit(x.field(), x.field().one());
  if (kind == Kind::base_start) {
    for (const core::Fp& each : {unit, core::Fp(x.field()), x, unit}) out = each.store(out);
    return out;
  }
  const core::Curve<core::Fp> curve = curve_with(a, unit);
  return (curve.a_plus * inverse(curve.c4)).store(x.store(out));
}

// These two write one item's given if they have it, and return the end of what they wrote.

core::Limb* store_given(core::Limb* out, strategies::Given given, const strategies::TaskGraph& graph,
                        core::Forms forms, FixedBases& fixed) {
  const auto [kind, index, weight] = given;
  switch (kind) {
    case Kind::start_curve: {
      const auto [for_doubling, for_tripling] = normalised(fixed.curve());
      return store(store(out, for_doubling), for_tripling);
    }
    case Kind::rider: {
      const core::Basis& riders = fixed.riders();
      return store_point(out, std::array{riders.xp, riders.xq, riders.xpq}.at(index), forms.chain);
    }
    case Kind::comb_start: return fixed.comb(graph, index).start_var(out, graph.scalars[index].shift, weight);
    case Kind::comb_branch:
      return fixed.comb(graph, index).branch_var(out, graph.scalars[index].shift, weight);
    case Kind::basis_q:
    case Kind::ladder_start: return store_for_ladder(out, kind, fixed.basis(graph, index), forms.ladder);
    case Kind::base_start:
    case Kind::base_constants:
      if (graph.scalars[index].basis.none()) return out;
      return store_for_base_ladder(out, kind, real(coefficient(fixed.curve())),
                                   real(fixed.basis(graph, index).xp));
    default: return out;
  }
}

core::Limb* store_given(core::Limb* out, strategies::Given given, const strategies::TaskGraph& graph,
                        core::Forms forms, const Inputs& inputs) {
  const auto [kind, index, weight] = given;
  if (!inputs.stored.empty())
    return inputs.stored[kind == Kind::given_curve ? 0 : kind == Kind::kernel ? 1 : 2 + index].copy_to(out);
  switch (kind) {
    case Kind::given_curve: return store(out, *inputs.curve);
    case Kind::side_point: return store(out, inputs.side_points[index]);
    case Kind::kernel: return store_point(out, *inputs.kernel, forms.chain);
    case Kind::rider:
      return inputs.riders.empty() ? out : store_point(out, inputs.riders[index], forms.chain);
    case Kind::basis_q:
    case Kind::ladder_start:
      return inputs.basis == nullptr ? out : store_for_ladder(out, kind, *inputs.basis, forms.ladder);
    case Kind::base_start:
    case Kind::base_constants:
      if (graph.scalars[index].basis.any() || inputs.side.x == nullptr) return out;
      return store_for_base_ladder(out, kind, *inputs.side.a, *inputs.side.x);
    default: return out;
  }
}

/// Gives the items from `first` up to `end` what the source has.
template <class Source>
void load_items(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                Source& source, int first, int end) {
  core::Limb* const own = workspace.scratch(0, 0).program;
  for (int given = 0; given < std::ssize(graph.givens); ++given) {
    const std::size_t limbs = store_given(own, graph.givens[given], graph, forms, source) - own;
    for (int item = first; item < end; ++item)
      fp_asm::BatchItem{item, workspace.items()}.write(workspace.place_of(strategies::given_value(given)),
                                                       own, limbs);
  }
}

}  // namespace

void load_givens(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                 FixedBases& fixed) {
  load_items(workspace, graph, forms, fixed, 0, workspace.items());
}

void load_givens(const Workspace& workspace, const strategies::TaskGraph& graph, core::Forms forms,
                 const Inputs& inputs, int item) {
  load_items(workspace, graph, forms, inputs, item, item + 1);
}

}  // namespace esidh::engine
