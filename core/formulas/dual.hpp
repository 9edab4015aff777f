#pragma once

#include <optional>
#include <utility>

#include "core/formulas/montgomery.hpp"

// Dual numbers, which carry a derivative through any formula. An x-only map f then gives f' too, and with it
// the y of an image.

namespace esidh::core {

/// value + slope e, where e^2 = 0. A constant has no slope, so a product with it takes 2M instead of 3M.
template <FieldElement F>
struct Dual {
  Dual() = default;
  Dual(F constant) : value(std::move(constant)) {}  // NOLINT(google-explicit-constructor)
  Dual(F at, std::optional<F> derivative) : value(std::move(at)), slope(std::move(derivative)) {}

  friend Dual operator+(const Dual& a, const Dual& b) { return {a.value + b.value, sum(a.slope, b.slope)}; }
  friend Dual operator-(const Dual& a, const Dual& b) {
    if (!b.slope) return {a.value - b.value, a.slope};
    return {a.value - b.value, (a.slope ? *a.slope : a.zero()) - *b.slope};
  }
  friend Dual operator*(const Dual& a, const Dual& b) {
    return {a.value * b.value, sum(a.slope_times(b.value), b.slope_times(a.value))};
  }
  friend Dual square(const Dual& a) { return {square(a.value), a.slope_times(twice(a.value))}; }
  friend Dual inverse(const Dual& a) {
    const F inverted = inverse(a.value);
    return {inverted, a.slope_times(a.zero() - square(inverted))};
  }

  F value;
  std::optional<F> slope;

 private:
  [[nodiscard]] F zero() const { return value - value; }  // NOLINT(misc-redundant-expression)
  [[nodiscard]] std::optional<F> slope_times(const F& factor) const {
    return slope ? std::optional(*slope * factor) : std::nullopt;
  }
  static std::optional<F> sum(const std::optional<F>& a, const std::optional<F>& b) {
    if (a && b) return *a + *b;
    return a ? a : b;
  }
};

/// A point of the x-line together with a direction there.
template <FieldElement F>
using Tangent = XPoint<Dual<F>>;

}  // namespace esidh::core
