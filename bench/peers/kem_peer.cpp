#include "bench/peers/kem_peer.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "bench/peers/avxsike_peer.hpp"
#include "bench/peers/peer_library.hpp"
#include "bench/results/observer.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

struct KemFunctions {
  int (*keypair)(unsigned char* public_key, unsigned char* secret_key);
  int (*enc)(unsigned char* ciphertext, unsigned char* shared, const unsigned char* public_key);
  int (*dec)(unsigned char* shared, const unsigned char* ciphertext, const unsigned char* secret_key);
};

class PeerKem final : public KemImplementation {
 public:
  PeerKem(std::string path, const KemFunctions& functions, const Parameters& parameters)
      : path_(std::move(path)), functions_(functions), sizes_(Kem::sizes_for(parameters)) {}

  Kem::KeyPair keygen() override {
    fill_buffer(public_key_, {});
    fill_buffer(secret_key_, {});
    require_peer_success(path_, functions_.keypair(public_key_.data(), secret_key_.data()));
    return {Bytes(public_key_.data(), public_key_.data() + sizes_.public_key),
            Secret({secret_key_.data(), sizes_.secret_key})};
  }

  Kem::Encapsulation encapsulate(Input public_key) override {
    fill_buffer(public_key_, public_key);
    fill_buffer(ciphertext_, {});
    fill_buffer(shared_, {});
    require_peer_success(path_, functions_.enc(ciphertext_.data(), shared_.data(), public_key_.data()));
    return {Bytes(ciphertext_.data(), ciphertext_.data() + sizes_.ciphertext),
            Secret({shared_.data(), sizes_.shared})};
  }

  Secret decapsulate(Input secret_key, Input ciphertext) override {
    fill_buffer(secret_key_, secret_key);
    fill_buffer(ciphertext_, ciphertext);
    fill_buffer(shared_, {});
    require_peer_success(path_, functions_.dec(shared_.data(), ciphertext_.data(), secret_key_.data()));
    return Secret({shared_.data(), sizes_.shared});
  }

 private:
  std::string path_;
  KemFunctions functions_;
  Kem::Sizes sizes_;
  alignas(64) PeerBuffer public_key_{};
  alignas(64) PeerBuffer secret_key_{};
  alignas(64) PeerBuffer ciphertext_{};
  alignas(64) PeerBuffer shared_{};
};

std::optional<KemFunctions> find_kem_functions(void* library, const std::string& suffix) {
  KemFunctions found{};
  const bool all = find_symbol(library, "crypto_kem_keypair" + suffix, found.keypair) &&
                   find_symbol(library, "crypto_kem_enc" + suffix, found.enc) &&
                   find_symbol(library, "crypto_kem_dec" + suffix, found.dec);
  return all ? std::optional(found) : std::nullopt;
}

}  // namespace

std::vector<KemPeer> load_kem_peers(const std::string& path, std::vector<Parameters> candidates) {
  void* library = open_peer_library(path);
  std::erase_if(candidates, [](const Parameters& set) { return !Kem::supports(set); });
  std::vector<KemPeer> peers;
  for (const Parameters& set : candidates) {
    if (const auto functions = find_kem_functions(library, "_SIKE" + set.name())) {
      peers.push_back({set, std::make_unique<PeerKem>(path, *functions, set)});
    }
  }
  if (!peers.empty()) return peers;

  if (is_avxsike(library))
    support::fail_input("peer {} is a build of AVXSIKE, of which only exchanges are timed; leave out --kem",
                        path);
  const auto functions = find_kem_functions(library, "");
  if (!functions) {
    support::fail_input(
        "peer {} lacks crypto_kem_keypair, crypto_kem_enc or crypto_kem_dec; export all three for "
        "uncompressed keys, plain or with a suffix such as _SIKEp434",
        path);
  }
  for (const Parameters& set : candidates) {
    auto implementation = std::make_unique<PeerKem>(path, *functions, set);
    if (!OwnKem(open_for_trials(set)).accepts(implementation->keygen())) continue;
    peers.push_back({set, std::move(implementation)});
    return peers;
  }
  support::refuse(
      "peer {} gives a SIKE key pair of no known parameter set; check how it was built, or give its "
      "parameter file in --params",
      path);
}

bool validates_ciphertexts(KemPeer& peer) {
  KemImplementation& kem = *peer.implementation;
  const Kem::KeyPair keys = kem.keygen();
  const Bytes honest = kem.encapsulate(keys.public_key).ciphertext;
  // Bob's own key is well formed, but its points have the wrong order for a ciphertext.
  Bytes invalid = honest;
  std::ranges::copy(keys.public_key, invalid.begin());
  const auto time_of = [&](const Bytes& ciphertext) {
    const auto start = Clock::now();
    kem.decapsulate(keys.secret_key.bytes(), ciphertext);
    return Seconds(Clock::now() - start);
  };
  Seconds of_honest{HUGE_VAL};
  Seconds of_invalid{HUGE_VAL};
  for (int trial = 0; trial < 9; ++trial) {
    of_honest = std::min(of_honest, time_of(honest));
    of_invalid = std::min(of_invalid, time_of(invalid));
  }
  // Validation alone is about a sixth of a decapsulation. Without it, at least the agreement runs: a half.
  return of_invalid < 0.3 * of_honest;
}

}  // namespace esidh::bench
