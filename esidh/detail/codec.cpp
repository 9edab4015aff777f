#include "esidh/detail/codec.hpp"

#include <algorithm>

#include "esidh/detail/parameter_file.hpp"

namespace esidh::detail {

Codec::Codec(const core::ParameterSet& set, const core::Field& field, const core::Multiplier& multiplier,
             bool compress)
    : field_(field) {
  if (compress) compression_.emplace(set, field, multiplier);
  if (const auto& curve = set.description().ecdh) ecdh_.emplace(field, *curve);
}

std::pair<Codec::Input, std::optional<core::Fp>> Codec::split(Role owner, Input key, std::size_t size) const {
  require_key_length(owner, key.size(), size);
  if (!ecdh_) return {key, std::nullopt};
  return {key.first(size - ecdh_size()), ecdh_->read_key(key.last(ecdh_size()))};
}

Codec::Peer Codec::open_agreement(Party& party, Input secret, Input key, parallel::Team& team) const {
  const Role owner = peer_of(party.role());
  const auto [bytes, ecdh_x] = split(owner, key, key_size(owner));
  if (compression_) {
    const Decompressor::Unpacked unpacked = compression_->unpack_var(owner, bytes, team);
    party.load(secret, &unpacked.fraction);
    return {unpacked.key, ecdh_x};
  }
  Peer peer{PublicKey(field_, owner, bytes), ecdh_x};
  party.load(secret);
  return peer;
}

Codec::Peer Codec::open_ecdh(Party& party, Input secret, std::optional<Input> key) const {
  Peer peer;
  if (key) peer.ecdh_x = ecdh_.value().read_key(*key);
  party.load_ecdh(secret);
  return peer;
}

void Codec::load(BoundPlan& plan, const Party& party, const Peer& peer) const {
  if (peer.key) plan.load_peer(peer.key->curve, peer.key->basis);
  if (ecdh_) plan.load_ecdh(ecdh_->a(), peer.ecdh_x.value_or(ecdh_->base_x()));
  plan.load_secret(party);
}

void Codec::write(Output out, const BoundPlan& plan) const {
  const std::size_t element_bytes = 2 * field_.bytes();
  const int elements = static_cast<int>(out.size() / element_bytes);
  for (int i = 0; i < elements; ++i)
    field_.encode(&out[i * element_bytes], plan.output_element(0, i).data(), 2);
  if (ecdh_) field_.encode(out.last(ecdh_size()).data(), plan.output(elements == 0 ? 0 : 1), 1);
}

void Codec::write_key(Output out, const BoundPlan& plan, Role owner, parallel::Team& team) const {
  if (!compression_) return write(out, plan);
  std::vector<std::uint8_t> plain(plain_size());
  write(plain, plan);
  core::declassify(plain);
  compress(out, owner, plain, team);
}

PublicKey Codec::plain_key(Role owner, Input key) const {
  return {field_, owner, split(owner, key, plain_size()).first};
}

PublicKey Codec::key_to_validate(Role owner, Input key, parallel::Team& team) const {
  return compression_ ? compression_->stand_in_var(owner, split(owner, key, key_size(owner)).first, team)
                      : plain_key(owner, key);
}

void Codec::compress(Output out, Role owner, Input plain, parallel::Team& team) const {
  const PublicKey key(field_, owner, plain.first(plain.size() - ecdh_size()));
  compression_.value().compress_var(out.first(out.size() - ecdh_size()), key, team);
  std::ranges::copy(plain.last(ecdh_size()), out.last(ecdh_size()).begin());
}

}  // namespace esidh::detail
