#include "esidh/detail/operations.hpp"

#include <set>

#include "core/cln16_programs.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/machine.hpp"
#include "esidh/detail/parameter_file.hpp"

namespace esidh::detail {

std::vector<strategies::Part> Shape::parts(Role role) const {
  std::vector<strategies::Part> parts;
  for (const auto& [ell, exponent] : degrees.at(party_of(role))) parts.push_back({ell, exponent});
  return parts;
}

core::Forms Shape::forms() const {
  constexpr core::Form edwards = core::Form::edwards;
  switch (model) {
    case Model::montgomery: return {};
    case Model::edwards: return {.ladder = edwards, .chain = edwards, .isogenies = edwards};
    case Model::edwards_montgomery_ladder: return {.chain = edwards, .isogenies = edwards};
    case Model::hybrid: return {.isogenies = edwards};
  }
  fail_input("unknown model {}; give an enumerator of Model", static_cast<int>(model));
}

Shape shape_of(const Parameters& parameters, Model model, bool compress) {
  const core::ParameterSet& set = LoadedParameters::of(parameters);
  const auto& ecdh = set.description().ecdh;
  return {set.prime(),
          {set.degree(core::ParameterSet::alice), set.degree(core::ParameterSet::bob)},
          model,
          set.description().design,
          ecdh ? core::bit_length(ecdh->order) : 0,
          compress};
}

Operations::Operations(Shape shape, Backend backend)
    : shape_(std::move(shape)),
      wanted_(usable_backend(backend, shape_.prime)),
      field_(shape_.prime, wanted_ == Backend::avx2  ? core::Backend::avx2
                           : wanted_ == Backend::adx ? core::Backend::adx
                                                     : core::Backend::portable) {
  using strategies::Op;
  const core::CurvePrograms curve(field_, shape_.forms());
  programs_ = {{{Op::normalise, 0}, curve.normalise},   {{Op::ladder_double, 0}, curve.ladder_double},
               {{Op::ladder_add, 0}, curve.ladder_add}, {{Op::ladder_finish, 0}, curve.ladder_finish},
               {{Op::public_key, 0}, curve.public_key}, {{Op::j_invariant, 0}, curve.j_invariant}};
  const bool cln16 = shape_.design == core::Design::cln16;
  if (cln16 || shape_.ecdh_bits > 0) {
    const core::Cln16Programs more(field_, shape_.forms().chain);
    programs_[{Op::base_ladder, 0}] = more.base_ladder;
    if (shape_.ecdh_bits > 0) programs_[{Op::base_affine, 0}] = more.base_affine;
    if (cln16) {
      programs_.insert({{{Op::base_kernel, 0}, more.base_kernel},
                        {{Op::first_evaluate, 0}, more.first_evaluate},
                        {{Op::first_codomain, 0}, more.first_codomain}});
    }
  }
  std::set<int> degrees;
  for (const Role role : {Role::alice, Role::bob}) {
    for (const strategies::Part& part : shape_.parts(role)) {
      degrees.insert({part.step_degree(0), part.main_degree()});
      if (cln16) continue;
      programs_[{Op::comb_add, part.ell}] = curve.comb_add;
      programs_[{Op::comb_finish, part.ell}] = curve.comb_finish;
    }
  }
  for (const int degree : degrees) {
    core::StepPrograms step(field_, degree, shape_.forms());
    programs_[{Op::multiply_first, degree}] = std::move(step.multiply_first);
    programs_[{Op::multiply, degree}] = std::move(step.multiply);
    programs_[{Op::construct, degree}] = std::move(step.construct);
    programs_[{Op::codomain, degree}] = std::move(step.codomain);
    if (step.evaluate.in_lanes()) programs_[{Op::evaluate_packed, degree}] = step.evaluate;
    programs_[{Op::evaluate, degree}] = std::move(step.evaluate);
  }
}

Backend Operations::backend() const {
  return field_.backend() == core::Backend::portable ? Backend::portable : wanted_;
}

}  // namespace esidh::detail
