#include "esidh/keys/party.hpp"

#include <algorithm>

#include "esidh/keys/random.hpp"
#include "support/errors.hpp"

namespace esidh::detail {
namespace {

/// Draws that are not allowed say nothing about the one that is.
template <class Allows>
void draw(std::span<std::uint8_t> out, int bits, Allows allows) {
  do {
    fill_randomly(out);
    keep_low_bits(out, bits);
  } while (!allows(out));
}

}  // namespace

Party::Party(const core::ParameterSet& set, Role role)
    : secret(set.degree(protocol::party_of(role))),
      role_(role),
      degree_{set.degree(protocol::party_of(role))},
      multiple_of_(set.description().design == core::Design::cln16 ? degree_.powers[0].ell : 1) {
  if (const auto& ecdh = set.description().ecdh) ecdh_secret.emplace(ecdh->order);
}

std::size_t Party::sidh_size() const { return bytes_for(secret.bits()); }

std::size_t Party::secret_size() const {
  return sidh_size() + (ecdh_secret ? bytes_for(ecdh_secret->bits()) : 0);
}

Party::Input Party::sidh_part(Input bytes) const {
  return ecdh_secret ? bytes.first(std::min(bytes.size(), sidh_size())) : bytes;
}

Secret Party::random_secret() const {
  std::array<std::uint8_t, 2 * sizeof(core::Limbs)> buffer{};
  const std::span<std::uint8_t> bytes(buffer.data(), secret_size());
  draw(bytes.first(sidh_size()), secret.bits(),
       [&](Input m) { return secret.in_range(m) && secret.is_multiple(m, multiple_of_); });
  if (ecdh_secret)
    draw(bytes.subspan(sidh_size()), ecdh_secret->bits(), [&](Input k) { return allows_ecdh(k); });
  Secret drawn(bytes);
  core::wipe(buffer.data(), buffer.size());
  return drawn;
}

bool Party::allows_ecdh(Input bytes) const {
  std::uint8_t any = 0;
  for (const std::uint8_t byte : bytes) any |= byte;
  return core::declassified(any != 0) && ecdh_secret && ecdh_secret->in_range(bytes);
}

void Party::check_ecdh(Input bytes) const {
  if (!allows_ecdh(bytes))
    support::fail_input(
        "the ECDH secret is missing or out of range; give one from 1 to the order of the set's point, less "
        "1");
}

void Party::check(Input bytes) const {
  const Input own = sidh_part(bytes);
  if (!secret.in_range(own))
    support::fail_input("{}'s secret is out of range; give one below {}", protocol::name_of(role_),
                        degree_.to_string());
  if (multiple_of_ > 1 && !secret.is_multiple(own, multiple_of_))
    support::fail_input("{}'s secret is not a multiple of {}, as CLN16's design demands; give one that is",
                        protocol::name_of(role_), multiple_of_);
  if (ecdh_secret) check_ecdh(bytes.subspan(own.size()));
}

Party::Loaded Party::load(Input bytes, const std::optional<core::SecretFraction>& fraction) {
  check(bytes);
  Loaded loaded(this);
  if (fraction) {
    std::array<std::uint8_t, sizeof(core::Limbs)> image{};
    fraction->apply(image, sidh_part(bytes));
    secret.load(image);
    core::wipe(image.data(), image.size());
  } else {
    secret.load(sidh_part(bytes));
  }
  if (ecdh_secret) ecdh_secret->load(bytes.subspan(sidh_size()));
  return loaded;
}

Party::Loaded Party::load_ecdh(Input bytes) {
  check_ecdh(bytes);
  Loaded loaded(this);
  ecdh_secret.value().load(bytes);
  return loaded;
}

void Party::Clear::operator()(Party* party) const {
  party->secret.clear();
  if (party->ecdh_secret) party->ecdh_secret->clear();
}

}  // namespace esidh::detail
