#include "esidh/compression/compression.hpp"

namespace esidh::detail {
namespace {

template <class Call>
auto searching(Role owner, Call call) {
  try {
    return call();
  } catch (const core::SearchFailed& error) {
    refuse_key(owner, error.what());
  }
}

}  // namespace

Compression::Side::Side(const Compression& shared, const core::ParameterSet& set, Role owner,
                        const core::Multiplier& multiplier)
    : layout(set.prime(), set.degree(protocol::party_of(protocol::peer_of(owner)))),
      compressor(set.degree(protocol::party_of(protocol::peer_of(owner))), layout, shared.elligator_,
                 shared.circle_),
      decompressor(set, owner, layout, shared.elligator_, multiplier) {}

Compression::Compression(const core::ParameterSet& set, const core::Field& field,
                         const core::Multiplier& multiplier, int elligator_size)
    : elligator_(field, elligator_size), circle_(field, multiplier.exponent().powers) {
  for (const Role owner : {Role::alice, Role::bob}) sides_.emplace_back(*this, set, owner, multiplier);
}

void Compression::compress_var(std::span<std::uint8_t> out, const PublicKey& key,
                               parallel::Team& team) const {
  const Side& side = of(key.owner);
  side.layout.write(out, searching(key.owner, [&] { return side.compressor.compress_var(key, team); }));
}

Decompressor::Unpacked Compression::unpack_var(Role owner, Input bytes, parallel::Team& team) const {
  return searching(
      owner, [&] { return of(owner).decompressor.unpack_var(of(owner).layout.read(owner, bytes), team); });
}

PublicKey Compression::stand_in_var(Role owner, Input bytes, parallel::Team& team) const {
  return searching(
      owner, [&] { return of(owner).decompressor.stand_in_var(of(owner).layout.read(owner, bytes), team); });
}

}  // namespace esidh::detail
