#include "protocol/key_check.hpp"

#include <algorithm>

#include "core/curves/points.hpp"
#include "core/torsion/basis_proof.hpp"

namespace esidh::protocol {
namespace {

using Kind = KeyCheck::SidePoint::Kind;

/// A chain has formulas for 4, but for 2 only if its exponent is odd.
KeyCheck::SidePoint lowered(Kind kind, const std::vector<core::PrimePower>& order) {
  KeyCheck::SidePoint point{kind, {}, {}};
  for (auto [ell, exponent] : order) {
    --exponent;
    if (ell == 2 && exponent % 2 == 1) {
      point.before.powers.push_back({2, 1});
      --exponent;
    }
    if (exponent > 0) point.powers.push_back({ell, exponent});
  }
  return point;
}

/// The larger primes come first, since only the formulas for 2 and 3 take the neutral element.
KeyCheck::SidePoint test_point(const Setting& setting) {
  std::vector<core::PrimePower> powers;
  for (const Role role : {Role::alice, Role::bob}) {
    if (!setting.is_on_twist(role)) std::ranges::copy(setting.parts(role), std::back_inserter(powers));
  }
  std::ranges::sort(powers, std::greater(), &core::PrimePower::ell);
  return {Kind::test, core::cofactor_of(setting.prime, core::Factored{powers}.value()), powers};
}

}  // namespace

/// With a basis of order n, the number of points is a multiple of n^2 and of 4. It lies between (p - 1)^2 and
/// (p + 1)^2, so for a large n it can only be (p + 1)^2. On the twist it can only be (p - 1)^2.
bool basis_is_proof(const Setting& setting, Role reader) {
  const mpz_class n = core::Factored{setting.parts(reader)}.value();
  return (setting.design == core::Design::sike || n % 2 == 1) &&
         n * n * (n % 2 == 1 ? 4 : 1) > 4 * setting.prime;
}

bool takes_pairing(const Setting& setting, Role reader) {
  return setting.design == core::Design::sike && core::BasisProof::pays(setting.parts(reader));
}

std::optional<KeyCheck> key_check_of(const Setting& setting, Role reader) {
  const int tests = basis_is_proof(setting, reader) ? 0 : core::test_point_count(setting.prime);
  // The other settings walk other points than the key's, or with formulas that have more special cases.
  if (!setting.validates || setting.compress || setting.design != core::Design::sike ||
      setting.model != Model::montgomery || tests > 1 || takes_pairing(setting, reader))
    return std::nullopt;
  const std::vector<core::PrimePower>& order = setting.parts(reader);
  // Up to 3, points of a prime order are independent unless they have the same x.
  KeyCheck check{.points = {}, .by_kernel = order.size() == 1 && order[0].ell <= 3};
  if (!check.by_kernel) check.points.push_back(lowered(Kind::p, order));
  if (!check.by_kernel || order[0].ell != 2) check.points.push_back(lowered(Kind::q, order));
  if (tests > 0) check.points.push_back(test_point(setting));
  return check;
}

}  // namespace esidh::protocol
