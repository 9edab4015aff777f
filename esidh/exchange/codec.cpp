#include "esidh/exchange/codec.hpp"

#include <algorithm>

namespace esidh::detail {

Codec::Codec(const core::ParameterSet& set, const core::Field& field, const core::Multiplier* multiplier)
    : set_(set), field_(field) {
  if (multiplier != nullptr) compression_.emplace(set, field, *multiplier);
  if (const auto& curve = set.description().ecdh) ecdh_.emplace(field, *curve);
}

std::pair<Codec::Input, std::optional<core::Fp>> Codec::split(Role owner, Input key, std::size_t size) const {
  require_key_length(owner, key.size(), size);
  if (!ecdh_) return {key, std::nullopt};
  return {key.first(size - ecdh_size()), ecdh_->read_key(key.last(ecdh_size()))};
}

PublicKey Codec::decoded(Role owner, Input bytes) const {
  PublicKey key(field_, owner, bytes);
  if (!set_.is_moved() || protocol::party_of(owner) == set_.even_party()) return key;
  // Whoever published such a set made these keys with Q elsewhere than above (0, 0), so they are moved too.
  const auto move = move_for_var(key.basis.xq, set_.degree(set_.even_party()), key.curve);
  return move ? PublicKey(owner, moved(key.basis, *move)) : key;
}

Codec::Peer Codec::read_peer(Role owner, Input key, parallel::Team& team, Validator* validator,
                             int item) const {
  const auto [bytes, ecdh_x] = split(owner, key, key_size(owner));
  if (!compression_) {
    const PublicKey plain = decoded(owner, bytes);
    if (validator != nullptr && validator->planned)
      return {plain, ecdh_x, {}, validator->planned->begin_var(plain, item)};
    if (validator != nullptr) validator->validate_var(plain, team);
    return {plain, ecdh_x};
  }
  if (validator != nullptr) validator->validate_var(compression_->stand_in_var(owner, bytes, team), team);
  const Decompressor::Unpacked unpacked = compression_->unpack_var(owner, bytes, team);
  return {unpacked.key, ecdh_x, unpacked.fraction};
}

void Codec::confirm_peer(Role owner, Input key, parallel::Team& team, Validator* validator,
                         const engine::Run& run, int item) const {
  if (validator != nullptr && validator->planned && !validator->planned->accepts(run, item))
    validator->validate_var(plain_key(owner, key), team);
}

Codec::Peer Codec::read_ecdh_peer(std::optional<Input> key) const {
  return key ? Peer{.ecdh_x = ecdh_.value().read_key(*key)} : Peer();
}

engine::Inputs Codec::inputs(const Party::Loaded& party, const Peer& peer) const {
  engine::Inputs all{.secret = &party->secret, .side_points = peer.side_points};
  if (peer.key) {
    all.curve = &peer.key->curve;
    all.basis = &peer.key->basis;
  }
  if (ecdh_)
    all.side = {&ecdh_->a(), peer.ecdh_x ? &*peer.ecdh_x : &ecdh_->base_x(), &party->ecdh_secret.value()};
  return all;
}

[[gnu::noinline]] void Codec::write_elements(Output out, const engine::Run& run, int elements) const {
  for (int i = 0; i < elements; ++i) field_.encode(&out[2 * i * field_.bytes()], run.element(0, i).data(), 2);
  if (ecdh_) field_.encode(out.last(ecdh_size()).data(), run.side_x().data(), 1);
}

void Codec::write_key(Output out, const engine::Run& run, Role owner, parallel::Team& team) const {
  if (!compression_) return write_elements(out, run, protocol::public_key_elements);
  std::vector<std::uint8_t> plain(plain_size());
  write_elements(plain, run, protocol::public_key_elements);
  core::declassify(plain);
  compress(out, owner, plain, team);
}

PublicKey Codec::plain_key(Role owner, Input key) const {
  return decoded(owner, split(owner, key, plain_size()).first);
}

PublicKey Codec::key_to_validate(Role owner, Input key, parallel::Team& team) const {
  return compression_ ? compression_->stand_in_var(owner, split(owner, key, key_size(owner)).first, team)
                      : plain_key(owner, key);
}

void Codec::compress(Output out, Role owner, Input plain, parallel::Team& team) const {
  const PublicKey key = decoded(owner, plain.first(plain.size() - ecdh_size()));
  compression_.value().compress_var(out.first(out.size() - ecdh_size()), key, team);
  std::ranges::copy(plain.last(ecdh_size()), out.last(ecdh_size()).begin());
}

}  // namespace esidh::detail
