#pragma once

#include <array>
#include <vector>

#include "engine/fixed_bases.hpp"
#include "engine/operations/operations.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"

namespace esidh::protocol {

/// All that the plans and costs of an exchange depend on. Unlike a parameter set, it needs no curve or basis.
struct Setting {
  mpz_class prime;
  std::array<std::vector<core::PrimePower>, 2> degrees;
  Model model = Model::montgomery;
  core::Design design = core::Design::sike;
  int ecdh_bits = 0;  ///< This is the length of a hybrid's second secret.
  bool compress = false;
  bool validates = false;  ///< Whether an agreement may validate its key on the way; see key_check.hpp.

  [[nodiscard]] const std::vector<core::PrimePower>& parts(Role role) const {
    return degrees.at(party_of(role));
  }
  /// It is Bob, unless Alice's degree has more.
  [[nodiscard]] Role with_most_primes() const {
    return parts(Role::alice).size() > parts(Role::bob).size() ? Role::alice : Role::bob;
  }
  [[nodiscard]] std::size_t most_primes() const { return parts(with_most_primes()).size(); }
  /// Whether this is not plain SIDH: a degree has more than one prime.
  [[nodiscard]] bool is_extended() const { return most_primes() > 1; }
  [[nodiscard]] bool is_on_twist(Role role) const {
    return core::is_on_twist(prime, core::Factored{parts(role)}.value());
  }
  /// A comb needs the y of its basis in Fp2, and has a row for each digit.
  [[nodiscard]] bool has_combs() const;
  /// Compression has pairings on the curve alone, of an order that is odd or a power of 2, and tables like a
  /// comb's.
  [[nodiscard]] bool can_compress() const;
};

Setting setting_of(const Parameters& parameters, Model model = Model::montgomery, bool compress = false);

/// The operations that its plans can have. Throws Error if the model is no enumerator, or if it cannot
/// compress.
engine::Repertoire repertoire_of(const Setting& setting);

/// A setting, with every operation that its plans can have.
class CompiledSetting : public engine::Operations {
 public:
  /// Throws Error if the model is no enumerator, or if the CPU lacks the back end.
  CompiledSetting(Setting setting, Backend backend, bool batches = false);

  [[nodiscard]] const Setting& setting() const { return setting_; }

 private:
  Setting setting_;
};

/// What each party's key generation knows in advance. The riders are the other party's basis.
std::array<engine::FixedBases, 2> fixed_bases_of(const core::ParameterSet& set, const core::Field& field);

}  // namespace esidh::protocol
