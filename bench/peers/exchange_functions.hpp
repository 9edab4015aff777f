#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <type_traits>

#include "bench/peers/implementation.hpp"
#include "bench/peers/peer_library.hpp"
#include "protocol/roles.hpp"

// A peer's four functions for an exchange, under PQCrypto-SIDH's names. `Status` is what they return: an int
// that is 0 on success, or void.

namespace esidh::bench {

template <class Status>
struct ExchangeFunctions {
  /// Gives nothing unless the library has all four.
  static std::optional<ExchangeFunctions> find(void* library, const std::string& suffix) {
    ExchangeFunctions found;
    for (const int party : {0, 1}) {
      const std::string ending = "AB"[party] + suffix;
      if (!find_symbol(library, "EphemeralKeyGeneration_" + ending, found.keygen.at(party)) ||
          !find_symbol(library, "EphemeralSecretAgreement_" + ending, found.derive.at(party)))
        return std::nullopt;
    }
    return found;
  }

  /// Each has Alice's and then Bob's.
  std::array<Status (*)(const unsigned char* secret, unsigned char* public_key), 2> keygen{};
  std::array<Status (*)(const unsigned char* secret, const unsigned char* peer_key, unsigned char* shared), 2>
      derive{};
};

/// Calls functions that take one exchange at a time, in our own bytes.
template <class Status>
class PeerImplementation final : public Implementation {
 public:
  PeerImplementation(std::string path, const ExchangeFunctions<Status>& functions)
      : path_(std::move(path)), functions_(functions) {}

  void keygen(Role role, Input secret, Output public_key) override {
    fill_buffer(secret_, secret);
    call(public_key, functions_.keygen.at(protocol::party_of(role)), secret_);
  }

  void derive(Role role, Input secret, Input peer_key, Output shared) override {
    fill_buffer(secret_, secret);
    fill_buffer(key_, peer_key);
    call(shared, functions_.derive.at(protocol::party_of(role)), secret_, key_);
  }

 private:
  void call(Output output, auto function, const auto&... inputs) {
    fill_buffer(result_, {});
    if constexpr (std::is_void_v<Status>) {
      function(inputs.data()..., result_.data());
    } else {
      require_peer_success(path_, function(inputs.data()..., result_.data()));
    }
    std::copy_n(result_.begin(), output.size(), output.begin());
  }

  std::string path_;
  ExchangeFunctions<Status> functions_;
  alignas(64) PeerBuffer secret_{};
  alignas(64) PeerBuffer key_{};
  alignas(64) PeerBuffer result_{};
};

}  // namespace esidh::bench
