#pragma once

#include <array>

#include "core/secret_scalar.hpp"
#include "esidh/detail/fixed_bases.hpp"

namespace esidh::detail {

/// What the phases of one party share. It must outlive their plans.
struct Party {
  Party(const core::ParameterSet& set, const core::Field& field, int party)
      : secret(set.degree(party)), bases(set, field, party) {}

  static std::array<Party, 2> both(const core::ParameterSet& set, const core::Field& field) {
    return {{{set, field, core::ParameterSet::alice}, {set, field, core::ParameterSet::bob}}};
  }

  core::SecretScalar secret;
  FixedBases bases;
};

}  // namespace esidh::detail
