#include "engine/operations/operations.hpp"

#include <algorithm>
#include <set>

#include "core/curves/backend_race.hpp"

namespace esidh::engine {
namespace {

/// The pieces of a smaller degree are not compiled, so it takes the plain formulas whatever the costs.
constexpr int least_in_pieces = 53;
/// A shorter run of steps of one degree would have to be walked thousands of times to repay the code of its
/// hosts.
constexpr int least_steps_for_hosts = 60;

std::set<int> degrees_in(const Repertoire& repertoire, Degrees which) {
  if (which == Degrees::none) return repertoire.dimension == 1 ? std::set{0} : std::set<int>();
  const bool has_pieces = repertoire.forms.isogenies == core::Form::montgomery;
  std::set<int> degrees;
  for (const core::PrimePower& part : repertoire.parts) {
    if (which == Degrees::digits) degrees.insert({2, part.ell});
    if (which == Degrees::large_steps && has_pieces && part.ell >= least_in_pieces) degrees.insert(part.ell);
    const strategies::StepRun run = strategies::run_of(part, repertoire.dimension);
    if (which == Degrees::steps || (which == Degrees::small_steps && part.ell <= core::max_small_ell))
      degrees.insert({run.first, run.main});
  }
  return degrees;
}

}  // namespace

Operations::Operations(const Repertoire& repertoire, Backend backend, bool batches)
    : forms_(repertoire.forms),
      wanted_(core::usable_backend(backend, repertoire.prime)),
      field_(repertoire.prime, wanted_, batches) {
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
      programs_[{record.op, degree}] = record.formula(formulas, degree).packed(batches ? full_pack() : 1);
  }
  if (repertoire.dimension == 2) surfaces_ = formulas.surfaces();
  if (full_pack() == 1 || batches) return;
  using strategies::Op;
  if (repertoire.secret_points) compile_packs(Op::ladder_add, 0, 1);
  if (repertoire.combs) {
    // The formula of a comb is the same in every base.
    compile_packs(Op::comb_add, 2, full_pack() - 1);
    for (const int base : degrees_in(repertoire, Degrees::digits))
      packs_[{Op::comb_add, base}] = packs_[{Op::comb_add, 2}];
  }
  for (const core::PrimePower& part : repertoire.parts) {
    const strategies::StepRun run = strategies::run_of(part, repertoire.dimension);
    if (part.ell > core::max_small_ell || run.count < least_steps_for_hosts) continue;
    for (const Op host : {Op::multiply, Op::codomain}) compile_packs(host, run.main, full_pack());
    if (repertoire.secret_points) compile_packs(Op::multiply_first, run.main, full_pack() - 1);
  }
}

void Operations::compile_packs(strategies::Op host, int degree, int most_guests) {
  const core::Program& guest = program(strategies::guest_of(host), degree);
  std::vector members{&program(host, degree)};
  while (std::ssize(members) <= most_guests && !guest.fills_lanes(static_cast<int>(members.size()) - 1)) {
    members.push_back(&guest);
    packs_[{host, degree}].push_back(core::Program::pack_of(members));
  }
}

}  // namespace esidh::engine
