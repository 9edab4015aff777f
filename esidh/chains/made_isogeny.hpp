#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/curves/detour.hpp"
#include "engine/kept_chain.hpp"
#include "esidh/context.hpp"

namespace esidh::detail {

/// What an Isogeny holds. It stays as it is once its maker has filled it in.
struct MadeIsogeny {
  /// How y follows from f'(x).
  struct Lift {
    core::Fp2 b;       ///< It is that of the codomain.
    core::Fp2 factor;  ///< The image has y f'(x) times this.
  };

  /// Replaces points or tangents by their images.
  template <class Point>
  void evaluate(std::span<Point> points) const {
    for (Point& p : points) p = detour ? detour->image(p) : p;
    if (chain) chain->evaluate(points);
  }

  /// These two are worked out when they are first asked for.
  [[nodiscard]] const core::Fp2& leading_coefficient() const;
  [[nodiscard]] const Lift& lift_var() const;

  std::shared_ptr<const engine::Operations> operations;  ///< It has the field of the elements here.
  core::Fp2 domain_a;
  Bytes codomain_a;
  std::optional<core::Detour> detour;
  std::optional<engine::KeptChain> chain;  ///< There is none if the detour is the whole isogeny.

 private:
  mutable std::once_flag has_leading_;
  mutable core::Fp2 leading_;
  mutable std::once_flag has_lift_;
  mutable Lift lift_;
};

}  // namespace esidh::detail
