#include "bench/peers/isomorphism.hpp"

#include <algorithm>

#include "core/curves/points.hpp"
#include "core/points/isomorphisms.hpp"

namespace esidh::bench {
namespace {

/// The A and each x, without the points at infinity. It is empty if the curve or an element is unsound.
std::vector<core::Fp2> elements_var(const core::Field& field, const CurveWithPoints& given) {
  std::vector<core::Fp2> all;
  for (const Bytes& bytes : given) {
    if (bytes.empty() && !all.empty()) continue;
    const std::optional<core::Fp2> x = read_var(field, bytes);
    if (!x || (all.empty() && is_singular_var(curve_with(*x, one(field))))) return {};
    all.push_back(*x);
  }
  return all;
}

}  // namespace

bool are_isomorphic_var(const core::Field& field, const CurveWithPoints& first,
                        const CurveWithPoints& second) {
  if (!std::ranges::equal(first, second, {}, &Bytes::size, &Bytes::size)) return false;
  const std::vector<core::Fp2> from = elements_var(field, first);
  const std::vector<core::Fp2> to = elements_var(field, second);
  return !from.empty() && !to.empty() &&
         core::Isomorphisms(from[0], to[0]).match_var(std::span(from).subspan(1), std::span(to).subspan(1));
}

}  // namespace esidh::bench
