#pragma once

#include <array>
#include <optional>

#include "core/secret_fraction.hpp"
#include "core/secret_scalar.hpp"
#include "esidh/detail/fixed_bases.hpp"
#include "esidh/options.hpp"
#include "esidh/secret.hpp"

namespace esidh::detail {

/// What the phases of one party share: its bases, and its secret while one runs. It must outlive their plans.
///
/// The secret of a hybrid is that of SIDH in sidh_size() bytes, followed by that of ECDH.
class Party {
 public:
  using Input = std::span<const std::uint8_t>;

  Party(const core::ParameterSet& set, const core::Field& field, Role role);
  static std::array<Party, 2> both(const core::ParameterSet& set, const core::Field& field) {
    return {{{set, field, Role::alice}, {set, field, Role::bob}}};
  }

  [[nodiscard]] Role role() const { return role_; }
  [[nodiscard]] std::size_t sidh_size() const;
  [[nodiscard]] std::size_t secret_size() const;
  [[nodiscard]] Secret random_secret() const;

  /// These throw Error for a secret that the set does not allow.
  void check(Input bytes) const;
  /// With a fraction, it loads the secret's image.
  void load(Input bytes, const core::SecretFraction* fraction = nullptr);
  void load_ecdh(Input bytes);
  void clear();

  core::SecretScalar secret;
  std::optional<core::SecretScalar> ecdh_secret;
  FixedBases bases;

 private:
  [[nodiscard]] Input sidh_part(Input bytes) const;
  [[nodiscard]] bool allows_ecdh(Input bytes) const;
  void check_ecdh(Input bytes) const;

  Role role_;
  core::Factored degree_;
  int step_;  ///< Every secret is a multiple of it.
};

}  // namespace esidh::detail
