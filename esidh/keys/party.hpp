#pragma once

#include <array>
#include <memory>
#include <optional>

#include "core/numbers/secret_fraction.hpp"
#include "core/numbers/secret_scalar.hpp"
#include "esidh/secret.hpp"
#include "protocol/roles.hpp"

namespace esidh::detail {

/// The rules for one party's secrets, and the digits of one while a phase runs on it.
///
/// The secret of a hybrid is that of SIDH in sidh_size() bytes, followed by that of ECDH.
class Party {
 public:
  using Input = std::span<const std::uint8_t>;

  struct Clear {
    void operator()(Party* party) const;
  };
  /// The party while it holds a secret. When this goes, by whatever way, the secret is wiped.
  using Loaded = std::unique_ptr<Party, Clear>;

  Party(const core::ParameterSet& set, Role role);

  [[nodiscard]] std::size_t sidh_size() const;
  [[nodiscard]] std::size_t secret_size() const;
  [[nodiscard]] Secret random_secret() const;

  /// These throw Error for a secret that the set does not allow.

  /// With a fraction, it loads the secret's image.
  [[nodiscard]] Loaded load(Input bytes, const std::optional<core::SecretFraction>& fraction = {});
  [[nodiscard]] Loaded load_ecdh(Input bytes);

  core::SecretScalar secret;
  std::optional<core::SecretScalar> ecdh_secret;

 private:
  [[nodiscard]] Input sidh_part(Input bytes) const;
  [[nodiscard]] bool allows_ecdh(Input bytes) const;
  void check(Input bytes) const;
  void check_ecdh(Input bytes) const;

  Role role_;
  core::Factored degree_;
  int multiple_of_;  ///< Every secret is a multiple of it.
};

}  // namespace esidh::detail
