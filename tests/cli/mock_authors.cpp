// A stand-in for a build of the eSIDH authors' code. It computes with this library, and is steered by the
// name of its file, so that copies can serve several sets in one process. The name begins with that of the
// set. With "zero" in it, both shared secrets are all zeros, as from a team that is short of threads.

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <string>

#include "esidh/esidh.hpp"

namespace {

using esidh::Role;

const std::string& own_name() {
  static const std::string name = [] {
    Dl_info info{};
    dladdr(reinterpret_cast<void*>(&own_name), &info);
    return std::filesystem::path(info.dli_fname).filename().string();
  }();
  return name;
}

bool behaves(const char* word) { return own_name().find(word) != std::string::npos; }

esidh::Context& context() {
  static esidh::Context instance(esidh::Parameters::load(own_name().substr(0, 4)),
                                 {.cores = 1, .validate = false});
  return instance;
}

int keygen(Role role, const unsigned char* secret, unsigned char* key) {
  context().keygen(role, {secret, context().secret_size(role)}, {key, context().public_key_size(role)});
  return 0;
}

int derive(Role role, const unsigned char* secret, const unsigned char* key, unsigned char* shared) {
  context().derive(role, {secret, context().secret_size(role)}, {key, context().public_key_size(role)},
                   {shared, context().shared_size()});
  if (behaves("zero")) std::fill_n(shared, context().shared_size(), 0);
  return 0;
}

}  // namespace

extern "C" {

ESIDH_API int EphemeralKeyGeneration_A(const unsigned char* secret, unsigned char* key) {
  return keygen(Role::alice, secret, key);
}

ESIDH_API int EphemeralKeyGeneration_B(const unsigned char* secret, unsigned char* key) {
  return keygen(Role::bob, secret, key);
}

ESIDH_API int EphemeralSecretAgreement_A(const unsigned char* secret, const unsigned char* key,
                                         unsigned char* shared) {
  return derive(Role::alice, secret, key, shared);
}

ESIDH_API int EphemeralSecretAgreement_B(const unsigned char* secret, const unsigned char* key,
                                         unsigned char* shared) {
  return derive(Role::bob, secret, key, shared);
}
}
