#include "bench/peers/peer.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "bench/peers/avxsike_peer.hpp"
#include "bench/peers/functions.hpp"
#include "bench/peers/peer_library.hpp"
#include "parallel/guests.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

/// Calls functions that take one item at a time, in our own bytes.
class PlainPeer final : public Implementation {
 public:
  PlainPeer(PeerRequest library, std::vector<Function> functions)
      : library_(std::move(library)), functions_(std::move(functions)) {}

  void load(const Call& /*call*/) override {
    if (library_.cores > 1) threads_ = parallel::gather_for_guest(library_.cores);
  }

  void compute(std::size_t part, Call& call) override {
    std::optional<parallel::GuestThreads> threads;
    if (library_.cores > 0) threads.emplace(library_.cores);
    for (std::size_t i = 0; i < call.inputs.size(); ++i) {
      assert(call.inputs[i].size() <= peer_buffer_size);
      std::fill(std::ranges::copy(call.inputs[i], in_.at(i).begin()).out, in_[i].end(), 0);
    }
    for (std::size_t i = 0; i < call.outputs.size(); ++i) out_.at(i).fill(0);
    require_peer_success(library_.path, functions_.at(part)(std::array{in_[0].data(), in_[1].data()},
                                                            std::array{out_[0].data(), out_[1].data()}));
    for (std::size_t i = 0; i < call.outputs.size(); ++i)
      std::copy_n(out_[i].begin(), call.outputs[i].size(), call.outputs[i].begin());
  }

  [[nodiscard]] int threads_used() const override { return threads_; }

 private:
  alignas(64) std::array<PeerBuffer, 2> in_{};
  alignas(64) std::array<PeerBuffer, 2> out_{};
  PeerRequest library_;
  std::vector<Function> functions_;
  int threads_ = 0;
};

/// The library's functions have no suffix.
Peer load_plain_peer(const PeerRequest& asked, void* library, Job job,
                     const std::vector<Parameters>& candidates, const Trial& trial) {
  const std::string& path = asked.path;
  const bool is_kem = job == Job::kem;
  if (is_kem && is_avxsike(library))
    support::fail_input("peer {} is a build of AVXSIKE, of which only exchanges are timed; leave out --kem",
                        path);
  const std::vector<Function> functions = find_functions(library, job, "", !is_avxsike(library));
  if (functions.empty()) {
    support::fail_input(
        "peer {} lacks {}", path,
        is_kem ? "crypto_kem_keypair, crypto_kem_enc or crypto_kem_dec; export all three for uncompressed "
                 "keys, plain or with a suffix such as _SIKEp434"
               : "EphemeralKeyGeneration_A/B or EphemeralSecretAgreement_A/B; export all four, plain or with "
                 "a suffix such as _SIDHp434, or add --compress for a compressed build");
  }
  for (const Parameters& set : candidates) {
    Peer peer{.set = set, .batch = is_avxsike(library) ? avxsike_batch(library) : 0};
    peer.code = peer.batch > 0 ? open_avxsike_batch(functions, set.prime_bits())
                               : std::make_unique<PlainPeer>(asked, functions);
    if (trial(set, *peer.code)) return peer;
  }
  support::refuse(
      "peer {} gives {} of no known parameter set; check how it was built, or give its parameter file in "
      "--params",
      path, is_kem ? "a SIKE key pair" : "Alice a key");
}

}  // namespace

std::vector<Peer> load_peers(const PeerRequest& asked, Job job, bool compressed,
                             const std::vector<Parameters>& candidates, const Trial& trial) {
  void* library = open_peer_library(asked.path);
  std::vector<Peer> peers;
  for (const Parameters& set : candidates) {
    const std::string suffix =
        (job == Job::kem ? "_SIKE" : "_SIDH") + set.name() + (compressed ? "_Compressed" : "");
    if (auto functions = find_functions(library, job, suffix); !functions.empty())
      peers.push_back({std::make_unique<PlainPeer>(asked, std::move(functions)), set});
  }
  if (peers.empty() && compressed) {
    support::fail_input(
        "peer {} has no functions with a suffix such as _SIDHp434_Compressed; give a compressed build, or "
        "leave out --compress",
        asked.path);
  }
  if (peers.empty()) peers.push_back(load_plain_peer(asked, library, job, candidates, trial));
  return peers;
}

}  // namespace esidh::bench
