#include "bench/peers/peer.hpp"

#include <array>

#include "bench/peers/avxsike_peer.hpp"
#include "bench/peers/exchange_functions.hpp"
#include "bench/peers/peer_library.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

/// False too on a set that refuses this secret, or whose keys are more than a peer's three coordinates.
bool gives_our_key(Implementation& peer, Context& ours, Role role, std::uint8_t secret) {
  const std::array<std::uint8_t, 1> bytes = {secret};
  const std::size_t part_size = (ours.parameters().prime_bits() + 7) / 8;
  Bytes key(part_size * 2 * protocol::public_key_elements);
  if (ours.public_key_size(role) != key.size()) return false;
  Bytes our_key;
  try {
    our_key = ours.keygen(role, Secret(bytes));
  } catch (const Error&) {
    return false;
  }
  peer.keygen(role, bytes, key);
  return key == our_key;
}

Peer make_peer(const Parameters& parameters, std::unique_ptr<Implementation> implementation) {
  bool own_bob_layout = false;
  if (protocol::setting_of(parameters).is_extended()) {
    // An eSIDH library may take Bob's two residues side by side. Zero is zero in any such layout.
    Context ours = open_for_trials(parameters);
    own_bob_layout = gives_our_key(*implementation, ours, Role::bob, 0) &&
                     !gives_our_key(*implementation, ours, Role::bob, 1);
  }
  return {parameters, std::move(implementation), own_bob_layout};
}

/// `open` gives the peer's implementation as it would be called for a set.
template <class Open>
Peer identify_by_trial(const std::string& path, const std::vector<Parameters>& candidates, Open open) {
  for (const Parameters& parameters : candidates) {
    std::unique_ptr<Implementation> implementation = open(parameters);
    Context ours = open_for_trials(parameters);
    if (gives_our_key(*implementation, ours, Role::alice, 1)) {
      return make_peer(parameters, std::move(implementation));
    }
  }
  support::refuse(
      "peer {} gives Alice a key of no known parameter set; check how it was built, or give its parameter "
      "file in --params",
      path);
}

}  // namespace

std::vector<Peer> load_peers(const std::string& path, const std::vector<Parameters>& candidates,
                             bool compressed) {
  void* library = open_peer_library(path);
  std::vector<Peer> peers;
  for (const Parameters& parameters : candidates) {
    if (const auto functions = ExchangeFunctions<int>::find(
            library, "_SIDH" + parameters.name() + (compressed ? "_Compressed" : ""))) {
      auto implementation = std::make_unique<PeerImplementation<int>>(path, *functions);
      peers.push_back(compressed ? Peer{parameters, std::move(implementation)}
                                 : make_peer(parameters, std::move(implementation)));
    }
  }
  if (!peers.empty()) return peers;

  if (compressed) {
    support::fail_input(
        "peer {} has no functions with a suffix such as _SIDHp434_Compressed; give a compressed build, or "
        "leave out --compress",
        path);
  }
  const auto functions = ExchangeFunctions<int>::find(library, "");
  if (!functions) {
    support::fail_input(
        "peer {} lacks EphemeralKeyGeneration_A/B or EphemeralSecretAgreement_A/B; export all four, plain or "
        "with a suffix such as _SIDHp434, or add --compress for a compressed build",
        path);
  }
  if (is_avxsike(library)) {
    peers.push_back(identify_by_trial(
        path, candidates, [&](const Parameters& set) { return open_avxsike(path, library, set); }));
    peers[0].batch = avxsike_batch(library);
  } else {
    peers.push_back(identify_by_trial(path, candidates, [&](const Parameters& /*set*/) {
      return std::make_unique<PeerImplementation<int>>(path, *functions);
    }));
  }
  return peers;
}

int peer_bob_secret_bits(const Parameters& parameters) {
  const core::Factored degree = {protocol::set_of(parameters).degree(core::ParameterSet::bob)};
  return core::bit_length(degree.value()) - 1;
}

}  // namespace esidh::bench
