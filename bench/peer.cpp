#include "bench/peer.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <filesystem>
#include <optional>

#include "esidh/detail/errors.hpp"
#include "esidh/detail/parameter_file.hpp"
#include "esidh/detail/public_key.hpp"

namespace esidh::bench {
namespace {

using KeygenFunction = int (*)(const unsigned char* secret, unsigned char* public_key);
using DeriveFunction = int (*)(const unsigned char* secret, const unsigned char* peer_key,
                               unsigned char* shared);

struct Functions {
  KeygenFunction keygen_a;
  KeygenFunction keygen_b;
  DeriveFunction derive_a;
  DeriveFunction derive_b;
};

struct KemFunctions {
  int (*keypair)(unsigned char* public_key, unsigned char* secret_key);
  int (*enc)(unsigned char* ciphertext, unsigned char* shared, const unsigned char* public_key);
  int (*dec)(unsigned char* shared, const unsigned char* ciphertext, const unsigned char* secret_key);
};

/// A peer's functions take no lengths, so they only ever see these. It is about three times the longest key,
/// that of a 1,536-bit prime.
using Buffer = std::array<unsigned char, peer_buffer_size>;

void fill(Buffer& buffer, std::span<const std::uint8_t> bytes) {
  assert(bytes.size() <= buffer.size());
  std::fill(std::copy(bytes.begin(), bytes.end(), buffer.begin()), buffer.end(), 0);
}

void require_success(const std::string& path, int status) {
  if (status != 0) detail::refuse("peer {} returned {} on valid input; check how it was built", path, status);
}

class PeerImplementation final : public Implementation {
 public:
  PeerImplementation(std::string path, const Functions& functions)
      : path_(std::move(path)), functions_(functions) {}

  void keygen(Role role, Input secret, Output public_key) override {
    const auto function = role == Role::alice ? functions_.keygen_a : functions_.keygen_b;
    fill(secret_, secret);
    fill(result_, {});
    finish(function(secret_.data(), result_.data()), public_key);
  }

  void derive(Role role, Input secret, Input peer_key, Output shared) override {
    const auto function = role == Role::alice ? functions_.derive_a : functions_.derive_b;
    fill(secret_, secret);
    fill(key_, peer_key);
    fill(result_, {});
    finish(function(secret_.data(), key_.data(), result_.data()), shared);
  }

 private:
  void finish(int status, Output output) const {
    require_success(path_, status);
    std::copy_n(result_.begin(), output.size(), output.begin());
  }

  std::string path_;
  Functions functions_;
  alignas(64) Buffer secret_{};
  alignas(64) Buffer key_{};
  alignas(64) Buffer result_{};
};

class PeerKem final : public KemImplementation {
 public:
  PeerKem(std::string path, const KemFunctions& functions, const Parameters& parameters)
      : path_(std::move(path)), functions_(functions), sizes_(Kem::sizes_for(parameters)) {}

  Kem::KeyPair keygen() override {
    fill(public_key_, {});
    fill(secret_key_, {});
    require_success(path_, functions_.keypair(public_key_.data(), secret_key_.data()));
    return {Bytes(public_key_.data(), public_key_.data() + sizes_.public_key),
            Secret({secret_key_.data(), sizes_.secret_key})};
  }

  Kem::Encapsulation encapsulate(Input public_key) override {
    fill(public_key_, public_key);
    fill(ciphertext_, {});
    fill(shared_, {});
    require_success(path_, functions_.enc(ciphertext_.data(), shared_.data(), public_key_.data()));
    return {Bytes(ciphertext_.data(), ciphertext_.data() + sizes_.ciphertext),
            Secret({shared_.data(), sizes_.shared})};
  }

  Secret decapsulate(Input secret_key, Input ciphertext) override {
    fill(secret_key_, secret_key);
    fill(ciphertext_, ciphertext);
    fill(shared_, {});
    require_success(path_, functions_.dec(shared_.data(), ciphertext_.data(), secret_key_.data()));
    return Secret({shared_.data(), sizes_.shared});
  }

 private:
  std::string path_;
  KemFunctions functions_;
  Kem::Sizes sizes_;
  alignas(64) Buffer public_key_{};
  alignas(64) Buffer secret_key_{};
  alignas(64) Buffer ciphertext_{};
  alignas(64) Buffer shared_{};
};

/// The library stays loaded for good: a threaded peer's workers may still be in its code.
void* open_library(const std::string& path) {
  // dlopen looks for a bare name on the system's library path only.
  std::error_code ignored;
  const std::string file =
      std::filesystem::exists(path, ignored) ? std::filesystem::absolute(path).string() : path;
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    detail::fail_input("cannot load peer {} ({}); give a shared library built for this machine", path,
                       dlerror());
  }
  return library;
}

template <class Function>
bool find(void* library, const std::string& name, Function& function) {
  function = reinterpret_cast<Function>(dlsym(library, name.c_str()));
  return function != nullptr;
}

std::optional<Functions> find_functions(void* library, const std::string& suffix) {
  Functions found{};
  const bool all = find(library, "EphemeralKeyGeneration_A" + suffix, found.keygen_a) &&
                   find(library, "EphemeralKeyGeneration_B" + suffix, found.keygen_b) &&
                   find(library, "EphemeralSecretAgreement_A" + suffix, found.derive_a) &&
                   find(library, "EphemeralSecretAgreement_B" + suffix, found.derive_b);
  return all ? std::optional(found) : std::nullopt;
}

std::optional<KemFunctions> find_kem_functions(void* library, const std::string& suffix) {
  KemFunctions found{};
  const bool all = find(library, "crypto_kem_keypair" + suffix, found.keypair) &&
                   find(library, "crypto_kem_enc" + suffix, found.enc) &&
                   find(library, "crypto_kem_dec" + suffix, found.dec);
  return all ? std::optional(found) : std::nullopt;
}

Context open_for_trials(const Parameters& parameters) {
  return Context(parameters, {.cores = 1, .schedule = Schedule::per_curve});
}

/// False too on a set that refuses this secret, or whose keys are more than a peer's three coordinates.
bool gives_our_key(Implementation& peer, Context& ours, Role role, std::uint8_t secret) {
  const std::array<std::uint8_t, 1> bytes = {secret};
  const std::size_t part_size = (ours.parameters().prime_bits() + 7) / 8;
  Bytes key(part_size * 2 * detail::public_key_elements);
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
  if (parameters.variants().front() != Variant::sidh) {
    // An eSIDH library may take Bob's two residues side by side. Zero is zero in any such layout.
    Context ours = open_for_trials(parameters);
    own_bob_layout = gives_our_key(*implementation, ours, Role::bob, 0) &&
                     !gives_our_key(*implementation, ours, Role::bob, 1);
  }
  return {parameters, std::move(implementation), own_bob_layout};
}

Peer identify_by_trial(const std::string& path, const Functions& functions,
                       const std::vector<Parameters>& candidates) {
  auto implementation = std::make_unique<PeerImplementation>(path, functions);
  for (const Parameters& parameters : candidates) {
    Context ours = open_for_trials(parameters);
    if (gives_our_key(*implementation, ours, Role::alice, 1)) {
      return make_peer(parameters, std::move(implementation));
    }
  }
  detail::refuse(
      "peer {} gives Alice a key of no known parameter set; check how it was built, or "
      "give its parameter file in --params",
      path);
}

/// The sets, then the built-in ones of other names, as far as they have a KEM.
std::vector<Parameters> kem_candidates(const std::vector<Parameters>& sets) {
  std::vector<Parameters> candidates;
  const auto add = [&](const Parameters& set) {
    const auto same_name = [&](const Parameters& other) { return other.name() == set.name(); };
    if (Kem::supports(set) && std::none_of(candidates.begin(), candidates.end(), same_name)) {
      candidates.push_back(set);
    }
  };
  for (const Parameters& set : sets) add(set);
  for (const std::string& name : Parameters::builtin_names()) add(Parameters::load(name));
  return candidates;
}

}  // namespace

std::vector<Peer> load_peers(const std::string& path, const std::vector<Parameters>& candidates,
                             bool compressed) {
  void* library = open_library(path);
  std::vector<Peer> peers;
  for (const Parameters& parameters : candidates) {
    if (const auto functions =
            find_functions(library, "_SIDH" + parameters.name() + (compressed ? "_Compressed" : ""))) {
      auto implementation = std::make_unique<PeerImplementation>(path, *functions);
      peers.push_back(compressed ? Peer{parameters, std::move(implementation)}
                                 : make_peer(parameters, std::move(implementation)));
    }
  }
  if (!peers.empty()) return peers;

  if (compressed) {
    detail::fail_input(
        "peer {} has no functions with a suffix such as _SIDHp434_Compressed; give a compressed build, or "
        "leave out --compress",
        path);
  }
  const auto functions = find_functions(library, "");
  if (!functions) {
    detail::fail_input(
        "peer {} lacks EphemeralKeyGeneration_A/B or EphemeralSecretAgreement_A/B; export "
        "all four, plain or with a suffix such as _SIDHp434, or add --compress for a compressed build",
        path);
  }
  peers.push_back(identify_by_trial(path, *functions, candidates));
  return peers;
}

std::vector<KemPeer> load_kem_peers(const std::string& path, const std::vector<Parameters>& sets) {
  void* library = open_library(path);
  const std::vector<Parameters> candidates = kem_candidates(sets);
  std::vector<KemPeer> peers;
  for (const Parameters& set : candidates) {
    if (const auto functions = find_kem_functions(library, "_SIKE" + set.name())) {
      peers.push_back({set, std::make_unique<PeerKem>(path, *functions, set)});
    }
  }
  if (!peers.empty()) return peers;

  const auto functions = find_kem_functions(library, "");
  if (!functions) {
    detail::fail_input(
        "peer {} lacks crypto_kem_keypair, crypto_kem_enc or crypto_kem_dec; export all three for "
        "uncompressed keys, plain or with a suffix such as _SIKEp434",
        path);
  }
  for (const Parameters& set : candidates) {
    auto implementation = std::make_unique<PeerKem>(path, *functions, set);
    Context context = open_for_trials(set);
    Kem ours(context);
    if (!is_key_pair(ours, implementation->keygen())) continue;
    peers.push_back({set, std::move(implementation)});
    return peers;
  }
  detail::refuse(
      "peer {} gives a SIKE key pair of no known parameter set; check how it was built, or give its "
      "parameter file in --params",
      path);
}

int peer_bob_secret_bits(const Parameters& parameters) {
  const core::Factored degree = {detail::LoadedParameters::of(parameters).degree(core::ParameterSet::bob)};
  return core::bit_length(degree.value()) - 1;
}

}  // namespace esidh::bench
