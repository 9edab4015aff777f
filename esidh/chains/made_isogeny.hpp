#pragma once

#include <memory>
#include <optional>

#include "core/curves/detour.hpp"
#include "engine/kept_chain.hpp"
#include "esidh/context.hpp"
#include "support/fork_safe.hpp"

namespace esidh::detail {

/// What an Isogeny holds. It stays as it is once its maker has filled it in.
struct MadeIsogeny {
  /// How y follows from f'(x).
  struct Lift {
    core::Fp2 b;       ///< It is that of the codomain.
    core::Fp2 factor;  ///< The image has y f'(x) times this.
  };

  /// The isomorphism x -> scale x + shift, with which a dual ends on the very curve that the isogeny started
  /// from.
  struct Landing {
    core::Fp2 scale;
    core::Fp2 shift;
    core::Fp2 leading;  ///< It is that of the whole dual.
    std::shared_ptr<const MadeIsogeny> original;
  };

  MadeIsogeny() = default;
  MadeIsogeny(const MadeIsogeny&) = delete;
  MadeIsogeny& operator=(const MadeIsogeny&) = delete;
  ~MadeIsogeny() { core::wipe(&kernel_x, sizeof kernel_x); }

  /// Replaces points or tangents by their images.
  template <class Point>
  void evaluate(std::span<Point> points) const {
    for (Point& p : points) p = detour ? detour->image(p) : p;
    if (chain) chain->evaluate(points);
    if (!landing) return;
    for (Point& p : points) p.x = p.x * landing->scale + p.z * landing->shift;
  }

  /// Makes this the dual of `original`, whose codomain has B = 1, given that it has the dual's kernel.
  void land_as_dual_var(std::shared_ptr<const MadeIsogeny> original);

  /// These two are worked out when they are first asked for.
  [[nodiscard]] const core::Fp2& leading_coefficient() const;
  [[nodiscard]] const Lift& lift_var() const;

  std::shared_ptr<const engine::Operations> operations;  ///< It has the field of the elements here.
  core::Factored degree;
  core::Fp2 domain_a;
  core::Fp2 kernel_x;
  Bytes codomain_a;
  std::optional<core::Detour> detour;
  std::optional<engine::KeptChain> chain;  ///< There is none if the detour is the whole isogeny.
  std::optional<Landing> landing;

 private:
  support::Lazy<core::Fp2> leading_;
  support::Lazy<Lift> lift_;
};

}  // namespace esidh::detail
