#include "engine/operations/operations.hpp"

#include <algorithm>
#include <set>

#include "core/curves/backend_race.hpp"

namespace esidh::engine {
namespace {

/// The pieces of a smaller degree are not compiled, so it takes the plain formulas whatever the costs.
constexpr int least_in_pieces = 53;

std::set<int> degrees_in(const Repertoire& repertoire, Degrees which) {
  if (which == Degrees::none) return {0};
  const bool has_pieces = repertoire.forms.isogenies == core::Form::montgomery;
  std::set<int> degrees;
  for (const core::PrimePower& part : repertoire.parts) {
    if (which == Degrees::digits) degrees.insert({2, part.ell});
    if (which == Degrees::large_steps && has_pieces && part.ell >= least_in_pieces) degrees.insert(part.ell);
    if (which == Degrees::steps || (which == Degrees::small_steps && part.ell <= core::max_small_ell))
      degrees.insert({strategies::step_degree(part, 0), strategies::main_degree(part)});
  }
  return degrees;
}

}  // namespace

Operations::Operations(const Repertoire& repertoire, Backend backend)
    : forms_(repertoire.forms),
      wanted_(core::usable_backend(backend, repertoire.prime)),
      field_(repertoire.prime, wanted_) {
  if (forms_.isogenies != core::Form::montgomery && !core::are_small(repertoire.parts)) {
    support::fail_input(
        "the Edwards formulas have primes up to {}, and a degree has {}; use the model montgomery",
        core::max_small_ell, std::ranges::max(repertoire.parts, {}, &core::PrimePower::ell).ell);
  }
  Formulas formulas(field_, forms_);
  for (int op = 0; op < static_cast<int>(strategies::Op::count); ++op) {
    const OperationRecord& record = record_of(static_cast<strategies::Op>(op));
    if (record.is_needed != nullptr && !record.is_needed(repertoire)) continue;
    if (record.is_packed && full_pack() == 1) continue;
    for (const int degree : degrees_in(repertoire, record.degrees))
      programs_[{record.op, degree}] = record.formula(formulas, degree);
  }
}

}  // namespace esidh::engine
