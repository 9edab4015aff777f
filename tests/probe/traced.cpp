#include "tests/probe/traced.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

#include "esidh/context.hpp"

namespace {

using esidh::Bytes;
using esidh::Role;

esidh::Context opened(const std::string& backend, const std::string& set) {
  const bool built_in = set[0] == 'p';
  esidh::Context context(esidh::Parameters::load(built_in ? set : ESIDH_TESTS "/params/" + set + ".json"),
                         esidh::Options::parse("cores=1 validate=0 backend=" + backend));
  if (to_string(context.options().backend) != backend) throw std::runtime_error("another back end is in use");
  return context;
}

void exchanges(esidh::Context context, int count) {
  const esidh::Secret alice = context.random_secret(Role::alice);
  const esidh::Secret bob = context.random_secret(Role::bob);
  for (int i = 0; i < count; ++i) {
    const Bytes alice_key = context.keygen(Role::alice, alice);
    const Bytes bob_key = context.keygen(Role::bob, bob);
    if (context.derive(Role::alice, alice, bob_key) != context.derive(Role::bob, bob, alice_key)) {
      throw std::runtime_error("the parties disagree");
    }
  }
}

template <class Work>
void span(const std::string& label, const Work& work) {
  std::printf("%s ", label.c_str());
  std::fflush(stdout);
  getppid();
  work();
  getppid();
}

void secrets(esidh::Context& context, const std::string& set, Role role) {
  const Role other = role == Role::alice ? Role::bob : Role::alice;
  const Bytes peer_key = context.keygen(other, context.random_secret(other));
  // Every span works in these buffers, so that its addresses can be compared.
  Bytes secret(context.random_secret(role).bytes().size());
  Bytes key(context.public_key_size(role));
  Bytes shared(context.shared_size());
  const auto work = [&] {
    context.keygen(role, secret, key);
    context.derive(role, secret, peer_key, shared);
  };
  work();  // A first call also binds the functions of shared libraries.
  // The first secret is 0, which makes the most limbs special.
  for (int round = 0; round < 3; ++round) {
    span(set + "/" + std::string(to_string(role)), work);
    std::ranges::copy(context.random_secret(role).bytes(), secret.begin());
  }
}

void leaks() {
  static volatile int secret;
  static std::array<volatile int, 2> table;
  for (const int bit : {0, 1}) {
    secret = bit;
    span("branch", [] {
      if (secret != 0) asm volatile("nop");
    });
    span("address", [] { table[secret] = 1; });
  }
}

}  // namespace

bool run_traced(const std::vector<std::string>& words) {
  if (words.at(0) == "leaks") {
    leaks();
  } else if (words.at(0) == "exchanges") {
    exchanges(opened(words.at(1), words.at(2)), std::stoi(words.at(3)));
  } else if (words.at(0) == "secrets") {
    for (std::size_t i = 2; i < words.size(); ++i) {
      esidh::Context context = opened(words[1], words[i]);
      for (const Role role : {Role::alice, Role::bob}) secrets(context, words[i], role);
    }
  } else {
    return false;
  }
  return true;
}
