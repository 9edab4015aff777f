#include "bench/peer.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <filesystem>
#include <optional>

#include "esidh/detail/errors.hpp"
#include "esidh/detail/parameter_file.hpp"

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

/// The peer's functions take no lengths, so they only ever see these buffers.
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
  /// Over three times the longest public key, that of a 1,536-bit prime.
  using Buffer = std::array<unsigned char, 4096>;

  static void fill(Buffer& buffer, Input bytes) {
    assert(bytes.size() <= buffer.size());
    std::fill(std::copy(bytes.begin(), bytes.end(), buffer.begin()), buffer.end(), 0);
  }

  void finish(int status, Output output) const {
    if (status != 0) {
      detail::refuse("peer {} returned {} on valid input; check how it was built", path_, status);
    }
    std::copy_n(result_.begin(), output.size(), output.begin());
  }

  std::string path_;
  Functions functions_;
  alignas(64) Buffer secret_{};
  alignas(64) Buffer key_{};
  alignas(64) Buffer result_{};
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

std::optional<Functions> find_functions(void* library, const std::string& suffix) {
  const auto find = [&](const char* name) { return dlsym(library, (name + suffix).c_str()); };
  const Functions found = {reinterpret_cast<KeygenFunction>(find("EphemeralKeyGeneration_A")),
                           reinterpret_cast<KeygenFunction>(find("EphemeralKeyGeneration_B")),
                           reinterpret_cast<DeriveFunction>(find("EphemeralSecretAgreement_A")),
                           reinterpret_cast<DeriveFunction>(find("EphemeralSecretAgreement_B"))};
  if (found.keygen_a && found.keygen_b && found.derive_a && found.derive_b) return found;
  return std::nullopt;
}

Context open_for_trials(const Parameters& parameters) {
  return Context(parameters, {.cores = 1, .schedule = Schedule::per_curve});
}

bool gives_our_key(Implementation& peer, Context& ours, Role role, std::uint8_t secret) {
  const std::array<std::uint8_t, 1> bytes = {secret};
  Bytes key(ours.public_key_size(role));
  peer.keygen(role, bytes, key);
  return key == ours.keygen(role, Secret(bytes));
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

}  // namespace

std::vector<Peer> load_peers(const std::string& path, const std::vector<Parameters>& candidates) {
  void* library = open_library(path);
  std::vector<Peer> peers;
  for (const Parameters& parameters : candidates) {
    if (const auto functions = find_functions(library, "_SIDH" + parameters.name())) {
      peers.push_back(make_peer(parameters, std::make_unique<PeerImplementation>(path, *functions)));
    }
  }
  if (!peers.empty()) return peers;

  const auto functions = find_functions(library, "");
  if (!functions) {
    detail::fail_input(
        "peer {} lacks EphemeralKeyGeneration_A/B or EphemeralSecretAgreement_A/B; export "
        "all four, plain or with a suffix such as _SIDHp434",
        path);
  }
  peers.push_back(identify_by_trial(path, *functions, candidates));
  return peers;
}

int peer_bob_secret_bits(const Parameters& parameters) {
  const core::Factored degree = {detail::LoadedParameters::of(parameters).degree(core::ParameterSet::bob)};
  return core::bit_length(degree.value()) - 1;
}

}  // namespace esidh::bench
