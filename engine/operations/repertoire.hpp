#pragma once

#include <vector>

#include "core/formulas/forms.hpp"
#include "core/numbers/integers.hpp"
#include "esidh/options.hpp"
#include "support/errors.hpp"

namespace esidh::engine {

/// What the plans on one field may ask for, and so which formulas are compiled. The last three members are
/// for the fixed step, the kernel ladder and the side ladder of a strategies::PhaseSpec.
struct Repertoire {
  mpz_class prime;
  core::Forms forms{};
  std::vector<core::PrimePower> parts{};  ///< These are the parts of all chains together.
  bool secret_points = false;             ///< Kernels come from secrets, and are not given.
  int dimension = 1;
  bool combs = false;
  bool first_isogeny = false;
  bool base_field_kernel = false;
  bool side_ladder = false;
};

/// Throws Error if the model is no enumerator.
inline core::Forms forms_of(Model model) {
  constexpr core::Form edwards = core::Form::edwards;
  switch (model) {
    case Model::montgomery: return {};
    case Model::edwards: return {.ladder = edwards, .chain = edwards, .isogenies = edwards};
    case Model::edwards_montgomery_ladder: return {.chain = edwards, .isogenies = edwards};
    case Model::hybrid: return {.isogenies = edwards};
  }
  support::fail_input("unknown model {}; give an enumerator of Model", static_cast<int>(model));
}

}  // namespace esidh::engine
