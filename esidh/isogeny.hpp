#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "esidh/curve_point.hpp"

namespace esidh {

/// One isogeny from a curve y^2 = x^3 + Ax^2 + x over Fp(i), which takes any points at any time without
/// walking its kernel again. Its map on x is called f.
///
/// It is immutable, so copies are cheap and threads may share one. It may outlive its maker. An element of
/// Fp(i) is encoded as in a public key. Every call throws Error, and its time shows which of the points are
/// in the kernel.
class ESIDH_API Isogeny {
 public:
  /// f(x) and f'(x). Both are empty for a point of the kernel.
  struct Slope {
    Bytes value;
    Bytes slope;
  };

  [[nodiscard]] std::size_t element_size() const;
  /// The x of a generator of the kernel: the one that was given or, for a dual, the one that was found.
  [[nodiscard]] Bytes kernel_x() const;
  /// The codomain is By^2 = x^3 + Ax^2 + x.
  [[nodiscard]] const Bytes& curve_a() const;
  /// It is 1 whenever that is possible, as it is from every curve with (p + 1)^2 points.
  [[nodiscard]] Bytes curve_b_var() const;
  /// The limit C of f(x)/x. The map (x, y) -> (f(x), y f'(x)) goes to the curve with B = C.
  [[nodiscard]] Bytes leading_coefficient() const;

  /// f(x), which is empty for a point of the kernel. The point may lie on the twist.
  [[nodiscard]] Bytes image_x_var(std::span<const std::uint8_t> x) const;
  /// The image of a point of the curve.
  [[nodiscard]] CurvePoint image_var(const CurvePoint& point) const;

  /// The same for many points, which share the lanes.
  [[nodiscard]] std::vector<Bytes> images_x_var(const std::vector<Bytes>& points_x) const;
  [[nodiscard]] std::vector<CurvePoint> images_var(const std::vector<CurvePoint>& points) const;
  /// With these, a caller can map the points of any other model of the curve.
  [[nodiscard]] std::vector<Slope> slopes_var(const std::vector<Bytes>& points_x) const;

 private:
  friend class IsogenyMaker;
  struct State;
  explicit Isogeny(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
};

/// The plans for isogenies of one prime and degree. Open it once and make many, from one thread at a time.
class ESIDH_API IsogenyMaker {
 public:
  /// The arguments are those of IsogenyChain, but the degree may be any number above 1 with primes up to
  /// 2^17, and the model must be Montgomery's. Throws Error.
  IsogenyMaker(std::string_view prime, std::string_view degree, const Options& options = {},
               const Workbench& workbench = {});
  IsogenyMaker(IsogenyMaker&&) noexcept;
  IsogenyMaker& operator=(IsogenyMaker&&) noexcept;
  ~IsogenyMaker();

  [[nodiscard]] std::size_t element_size() const;

  /// Refuses a singular curve, and a kernel generator whose order is not exactly the degree. Of a sound
  /// kernel, the time shows only whether it holds (0, 0). The codomain is that of IsogenyChain.
  Isogeny make_var(std::span<const std::uint8_t> curve_a, std::span<const std::uint8_t> kernel_x);

  /// The isogeny back to the very curve that `isogeny` starts from, with dual(isogeny(P)) = [degree]P. That
  /// may come from any maker of this prime and degree. A curve that has neither (p + 1)^2 points nor a twist
  /// with so many may be refused. The time depends on the kernel.
  Isogeny dual_var(const Isogeny& isogeny);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace esidh
