#include "engine/operations/operations.hpp"

#include <algorithm>
#include <set>

namespace esidh::engine {
namespace {

/// A shorter run of steps of one degree would have to be walked thousands of times to repay the code of its
/// hosts.
constexpr int least_steps_for_hosts = 60;

std::set<int> degrees_in(const Repertoire& repertoire, Degrees which, const Formulas& formulas) {
  if (which == Degrees::none) return repertoire.dimension == 1 ? std::set{0} : std::set<int>();
  const bool has_pieces = repertoire.forms.isogenies == core::Form::montgomery;
  std::set<int> degrees;
  for (const core::PrimePower& part : repertoire.parts) {
    if (which == Degrees::digits) degrees.insert({2, part.ell});
    if (which == Degrees::large_steps && has_pieces && part.ell >= Operations::least_in_pieces)
      degrees.insert(part.ell);
    const strategies::StepRun run = strategies::run_of(part, repertoire.dimension);
    if (which == Degrees::steps || (which == Degrees::small_steps && formulas.is_plain(part.ell)))
      degrees.insert({run.first, run.main});
  }
  return degrees;
}

}  // namespace

Operations::Operations(const Repertoire& repertoire, Backend backend, bool batches)
    : Operations(repertoire, std::make_shared<Workshop>(
                                 Workshop::Terms{repertoire.prime, repertoire.forms, backend, batches})) {}

Operations::Operations(const Repertoire& repertoire, std::shared_ptr<const Workshop> workshop)
    : workshop_(std::move(workshop)) {
  if (forms().isogenies != core::Form::montgomery && !core::are_small(repertoire.parts)) {
    support::fail_input(
        "the Edwards formulas have primes up to {}, and a degree has {}; use the model montgomery",
        core::max_small_ell, std::ranges::max(repertoire.parts, {}, &core::PrimePower::ell).ell);
  }
  workshop_->with_shelves([&](Workshop::Shelves& shelves) {
    take_programs(repertoire, shelves);
    if (full_pack() > 1 && !workshop_->terms().batches) take_packs(repertoire, shelves);
  });
}

void Operations::take_programs(const Repertoire& repertoire, Workshop::Shelves& shelves) {
  const int runs = workshop_->terms().batches ? full_pack() : 1;
  for (int op = 0; op < static_cast<int>(strategies::Op::count); ++op) {
    const OperationRecord& record = record_of(static_cast<strategies::Op>(op));
    if (record.is_needed != nullptr && !record.is_needed(repertoire)) continue;
    if (record.is_packed && full_pack() == 1) continue;
    for (const int degree : degrees_in(repertoire, record.degrees, shelves.formulas)) {
      const Key key{record.op, degree};
      auto known = shelves.programs.find(key);
      if (known == shelves.programs.end())
        known = shelves.programs.emplace(key, record.formula(shelves.formulas, degree).packed(runs)).first;
      programs_.insert(programs_.end(), *known);
    }
  }
  if (repertoire.dimension == 2) surfaces_ = shelves.formulas.surfaces();
}

void Operations::take_packs(const Repertoire& repertoire, Workshop::Shelves& shelves) {
  using strategies::Op;
  const auto take = [&](Op host, int degree, int most_guests) {
    const Key key{host, degree};
    if (!shelves.packs.contains(key)) shelves.packs.emplace(key, packs_of(host, degree, most_guests));
    if (!shelves.packs.at(key).empty()) packs_[key] = shelves.packs.at(key);
  };
  if (repertoire.secret_points) take(Op::ladder_add, 0, 1);
  if (repertoire.combs) {
    // The formula of a comb is the same in every base.
    take(Op::comb_add, 2, full_pack() - 1);
    for (const int base : degrees_in(repertoire, Degrees::digits, shelves.formulas))
      packs_[{Op::comb_add, base}] = packs_[{Op::comb_add, 2}];
  }
  for (const core::PrimePower& part : repertoire.parts) {
    const strategies::StepRun run = strategies::run_of(part, repertoire.dimension);
    if (!shelves.formulas.is_plain(part.ell) || run.count < least_steps_for_hosts) continue;
    for (const Op host : {Op::multiply, Op::codomain}) take(host, run.main, full_pack());
    if (repertoire.secret_points) take(Op::multiply_first, run.main, full_pack() - 1);
  }
}

std::vector<core::Program::Code> Operations::packs_of(strategies::Op host, int degree,
                                                      int most_guests) const {
  const core::Program& guest = program(strategies::guest_of(host), degree);
  std::vector<core::Program::Code> packs;
  std::vector members{&program(host, degree)};
  while (std::ssize(members) <= most_guests && !guest.fills_lanes(static_cast<int>(members.size()) - 1)) {
    members.push_back(&guest);
    packs.push_back(core::Program::pack_of(members));
  }
  return packs;
}

}  // namespace esidh::engine
