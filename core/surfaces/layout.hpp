#pragma once

#include <vector>

#include "core/formulas/gluing.hpp"

// How the values of dimension two lie in the runs of elements that programs read and write.

namespace esidh::core {

/// The elements of two pairs, which is the longest that points take.
inline constexpr int two_pairs_elements = 12;

template <class T>
using Two = std::array<T, 2>;

/// A gluing with its constants.
template <FieldElement F>
struct Gluing {
  CheckedStep<F> step;
  GluingBasis<F> basis;
};

/// Whether a value lies in rows, as fp_asm::Formula describes them. Two points then fill the lanes with no
/// shuffle.
template <class Value>
inline constexpr bool lies_in_rows = false;
template <class F>
inline constexpr bool lies_in_rows<Two<std::array<F, 4>>> = true;
template <FieldElement F>
inline constexpr bool lies_in_rows<ThetaSurface<F>> = true;

/// Calls visit(element) for each element of a value, in their order.
template <class Value, class Visit>
void for_each_element(Value& value, const Visit& visit) {
  const auto each = [&](auto&... members) { (for_each_element(members, visit), ...); };
  if constexpr (FieldElement<std::remove_const_t<Value>>) {
    visit(value);
  } else if constexpr (requires { value.begin(); }) {
    for (auto& member : value) each(member);
  } else if constexpr (requires { value.y; }) {
    each(value.x, value.z, value.y);
  } else if constexpr (requires { value.inverses; }) {
    each(value.inverses);
  } else if constexpr (requires { value.null_inverses; }) {
    each(value.null_inverses, value.trace_inverses);
  } else if constexpr (requires { value.basis; }) {
    each(value.step, value.basis.curves);
  } else if constexpr (requires { value.earlier; }) {
    each(value.isogeny, value.pairing, value.spread, value.earlier);
  } else {
    each(value.u, value.v);
  }
}

/// Fills a value with what next() gives.
template <class Value, class Next>
Value read_value(Next next) {
  Value value;
  for_each_element(value, [&](auto& element) { element = next(); });
  return value;
}

template <FieldElement F, class Value>
std::vector<F> elements_of(const Value& value) {
  std::vector<F> elements;
  for_each_element(value, [&](const F& element) { elements.push_back(element); });
  return elements;
}

}  // namespace esidh::core
