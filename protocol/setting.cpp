#include "protocol/setting.hpp"
#include "support/errors.hpp"

#include <algorithm>
#include <utility>

namespace esidh::protocol {

bool Setting::has_combs() const {
  return !is_on_twist(Role::alice) && !is_on_twist(Role::bob) &&
         std::ranges::all_of(degrees, core::are_small);
}

bool Setting::can_compress() const { return has_combs() && parts(Role::alice).back().ell == 2; }

engine::Repertoire repertoire_of(const Setting& setting) {
  if (setting.compress && !setting.can_compress()) {
    support::fail_input(
        "compression needs a power of 2 for Alice and primes up to {} of p+1 for Bob, and the "
        "degrees are {} and {}; leave out the option compress",
        core::max_small_ell, core::Factored{setting.parts(Role::alice)}.to_string(),
        core::Factored{setting.parts(Role::bob)}.to_string());
  }
  const bool cln16 = setting.design == core::Design::cln16;
  std::vector<core::PrimePower> parts = setting.parts(Role::alice);
  for (const core::PrimePower& part : setting.parts(Role::bob)) parts.push_back(part);
  return {.prime = setting.prime,
          .forms = engine::forms_of(setting.model),
          .parts = parts,
          .secret_points = true,
          .combs = !cln16 && setting.has_combs(),
          .first_isogeny = cln16,
          .base_field_kernel = cln16,
          .side_ladder = setting.ecdh_bits > 0};
}

Setting setting_of(const Parameters& parameters, Model model, bool compress) {
  const core::ParameterSet& set = set_of(parameters);
  const auto& ecdh = set.description().ecdh;
  return {.prime = set.prime(),
          .degrees = {set.degree(core::ParameterSet::alice), set.degree(core::ParameterSet::bob)},
          .model = model,
          .design = set.description().design,
          .ecdh_bits = ecdh ? core::bit_length(ecdh->order) : 0,
          .compress = compress};
}

CompiledSetting::CompiledSetting(Setting setting, Backend backend, bool batches)
    : Operations(repertoire_of(setting), backend, batches), setting_(std::move(setting)) {}

std::array<engine::FixedBases, 2> fixed_bases_of(const core::ParameterSet& set, const core::Field& field) {
  const auto of = [&](Role role) {
    return engine::FixedBases(set.degree(party_of(role)), set.curve(field), set.basis(field, party_of(role)),
                              set.basis(field, party_of(peer_of(role))));
  };
  return {of(Role::alice), of(Role::bob)};
}

}  // namespace esidh::protocol
