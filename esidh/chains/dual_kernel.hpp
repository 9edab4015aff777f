#pragma once

#include "core/curves/multiplier.hpp"
#include "esidh/chains/made_isogeny.hpp"

namespace esidh::detail {

/// Finds the x of a point that generates the kernel of an isogeny's dual. That kernel is the image of E[N],
/// where N is the degree.
///
/// It finds one for every curve with (p + 1)^2 points and for its twist. For any other curve it nearly always
/// gives nothing, and never a wrong point. The multiplier and the result belong to `field`, which may be
/// another object than the isogeny's.
std::optional<core::Fp2> dual_kernel_var(const MadeIsogeny& isogeny, const core::Field& field,
                                         const core::Multiplier& multiplier);

}  // namespace esidh::detail
