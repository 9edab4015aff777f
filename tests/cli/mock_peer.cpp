// A peer library for the tests of `esidh bench --peer`. It computes with this library, and is steered by
// the environment:
//   MOCK_PARAMS    its parameter set
//   MOCK_BOB_BITS  how many bits of Bob's secret it reads
//   MOCK_BEHAVIOUR words that each switch on one oddity below

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <string>

#include "esidh/esidh.hpp"

namespace {

using esidh::Role;

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool behaves(const char* word) { return setting("MOCK_BEHAVIOUR").find(word) != std::string::npos; }

esidh::Context& context() {
  static esidh::Context instance(esidh::Parameters::load(setting("MOCK_PARAMS")),
                                 {.cores = 1, .validate = false});
  return instance;
}

esidh::Bytes read_secret(Role role, const unsigned char* bytes) {
  esidh::Bytes secret(bytes, bytes + context().secret_size(role));
  if (role == Role::alice) return secret;
  for (auto bit = std::stoul(setting("MOCK_BOB_BITS")); bit < 8 * secret.size(); ++bit) {
    secret[bit / 8] &= ~(1U << bit % 8);
  }
  if (behaves("own_layout")) std::swap(secret[0], secret[1]);
  return secret;
}

int keygen(Role role, const unsigned char* secret_bytes, unsigned char* key) {
  const esidh::Bytes secret = read_secret(role, secret_bytes);
  context().keygen(role, secret, {key, context().public_key_size(role)});
  const bool zero = std::all_of(secret.begin(), secret.end(), [](auto byte) { return byte == 0; });
  if (role == Role::alice ? behaves("wrong_alice_key") : behaves("wrong_bob_key") && !zero) key[0] ^= 1;
  return behaves("fails") ? -1 : 0;
}

int derive(Role role, const unsigned char* secret, const unsigned char* key, unsigned char* shared) {
  const Role owner = role == Role::alice ? Role::bob : Role::alice;
  context().derive(role, read_secret(role, secret), {key, context().public_key_size(owner)},
                   {shared, context().shared_size()});
  if (behaves("wrong_shared")) shared[0] ^= 1;

  static int calls = 0;  // Each round has a warm-up and a timed call.
  if (role == Role::bob && ++calls == 6) {
    if (behaves("wrong_in_round_3")) shared[context().shared_size() - 1] ^= 1;
    if (behaves("sigint_in_round_3")) std::raise(SIGINT);
    if (behaves("sigterm_in_round_3")) std::raise(SIGTERM);
    if (behaves("sighup_in_round_3")) std::raise(SIGHUP);
  }
  return 0;
}

}  // namespace

#ifdef MOCK_SUFFIXED
#define EXPORTED(name) ESIDH_API int name##_SIDHp434
#else
#define EXPORTED(name) ESIDH_API int name
#endif

extern "C" {

EXPORTED(EphemeralKeyGeneration_A)(const unsigned char* secret, unsigned char* key) {
  return keygen(Role::alice, secret, key);
}

EXPORTED(EphemeralKeyGeneration_B)(const unsigned char* secret, unsigned char* key) {
  return keygen(Role::bob, secret, key);
}

EXPORTED(EphemeralSecretAgreement_A)
(const unsigned char* secret, const unsigned char* key, unsigned char* shared) {
  return derive(Role::alice, secret, key, shared);
}

EXPORTED(EphemeralSecretAgreement_B)
(const unsigned char* secret, const unsigned char* key, unsigned char* shared) {
  return derive(Role::bob, secret, key, shared);
}
}
