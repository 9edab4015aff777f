#include "esidh/detail/party.hpp"

#include <algorithm>

#include "esidh/detail/errors.hpp"
#include "esidh/detail/parameter_file.hpp"
#include "esidh/detail/random.hpp"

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

Party::Party(const core::ParameterSet& set, const core::Field& field, Role role)
    : secret(set.degree(party_of(role))),
      bases(set, field, party_of(role)),
      role_(role),
      degree_{set.degree(party_of(role))},
      step_(set.description().design == core::Design::cln16 ? degree_.powers[0].ell : 1) {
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
  std::array<std::uint8_t, 2 * sizeof(fp_asm::Limbs)> buffer{};
  const std::span<std::uint8_t> bytes(buffer.data(), secret_size());
  draw(bytes.first(sidh_size()), secret.bits(),
       [&](Input m) { return secret.in_range(m) && secret.is_multiple(m, step_); });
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
    fail_input(
        "the ECDH secret is missing or out of range; give one from 1 to the order of the set's point, less "
        "1");
}

void Party::check(Input bytes) const {
  const Input own = sidh_part(bytes);
  if (!secret.in_range(own))
    fail_input("{}'s secret is out of range; give one below {}", name_of(role_), degree_.to_string());
  if (step_ > 1 && !secret.is_multiple(own, step_))
    fail_input("{}'s secret is not a multiple of {}, as CLN16's design demands; give one that is",
               name_of(role_), step_);
  if (ecdh_secret) check_ecdh(bytes.subspan(own.size()));
}

void Party::load(Input bytes, const core::SecretFraction* fraction) {
  check(bytes);
  if (fraction != nullptr) {
    std::array<std::uint8_t, sizeof(fp_asm::Limbs)> image{};
    fraction->apply(image, sidh_part(bytes));
    secret.load(image);
    core::wipe(image.data(), image.size());
  } else {
    secret.load(sidh_part(bytes));
  }
  if (ecdh_secret) ecdh_secret->load(bytes.subspan(sidh_size()));
}

void Party::load_ecdh(Input bytes) {
  check_ecdh(bytes);
  ecdh_secret.value().load(bytes);
}

void Party::clear() {
  secret.clear();
  if (ecdh_secret) ecdh_secret->clear();
}

}  // namespace esidh::detail
