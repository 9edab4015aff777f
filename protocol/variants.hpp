#pragma once

#include <string>
#include <vector>

#include "protocol/phases.hpp"
#include "protocol/setting.hpp"
#include "strategies/tasks/phase_spec.hpp"
#include "support/names.hpp"

namespace esidh::protocol {

/// How a phase makes its kernels. Here the parts are numbered from the smallest prime.
struct Recipe {
  std::vector<strategies::SecretPoint> points;  ///< Each is {basis, residue}.
  std::vector<strategies::Kernel> kernels;      ///< Each is {point, cofactor}.
};

/// A variant for one number of primes, as a variant file gives it.
struct VariantRecord {
  std::string name;
  Recipe keygen;
  Recipe agreement;
  std::vector<int> order;  ///< The parts, as they are walked.

  [[nodiscard]] bool fits(const Setting& setting) const {
    return order.size() == setting.parts(Role::bob).size();
  }
};

/// Every variant of the table, without Variant::automatic.
std::vector<support::Named<Variant>> variant_names();
/// Whether this is one of those names or "auto", in any letter case.
bool is_builtin_variant(std::string_view name);
/// The variants for a setting in which a party's degree has at most this many primes.
std::vector<Variant> variants_for(std::size_t primes);
/// Those of them that can be the fastest on up to this many cores.
std::vector<Variant> promising_variants(std::size_t primes, int cores);

/// Throws Error unless the variant is automatic or fits the degrees.
void require_fit(Variant variant, const Setting& setting);

/// What a party computes in a phase. A party with one prime follows SIDH. The variant fits the setting, or is
/// Variant::custom with the record `own`. That is for Bob, and leaves Alice with one secret point.
strategies::PhaseSpec describe_phase(Variant variant, const VariantRecord* own, PhaseKind kind,
                                     const Setting& setting, Role role);

}  // namespace esidh::protocol
