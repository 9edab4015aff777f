#include "cli/commands.hpp"
#include "cli/hex.hpp"
#include "cli/run_options.hpp"
#include "esidh/detail/errors.hpp"

namespace esidh::cli {
namespace {

void run(const Arguments& arguments) {
  Context context = open_context(arguments);
  const Secret alice = given_or_random_secret(arguments, "--alice-secret", context, Role::alice);
  const Secret bob = given_or_random_secret(arguments, "--bob-secret", context, Role::bob);
  const Bytes alice_public = context.keygen(Role::alice, alice);
  const Bytes bob_public = context.keygen(Role::bob, bob);
  const Bytes alice_shared = context.derive(Role::alice, alice, bob_public);
  const Bytes bob_shared = context.derive(Role::bob, bob, alice_public);
  if (alice_shared != bob_shared) {
    detail::refuse("Alice and Bob derived different secrets; this is a fault in esidh, please report it");
  }
  print_run(arguments, context,
            {{"alice_public", to_hex(alice_public)},
             {"bob_public", to_hex(bob_public)},
             {"alice_shared", to_hex(alice_shared)},
             {"bob_shared", to_hex(bob_shared)}});
}

}  // namespace

Command exchange_command() {
  return {"exchange", "Run a whole key exchange, and print its keys",
          with_run_options({{"--alice-secret", "N", "An integer below Alice's degree; default: random"},
                            {"--bob-secret", "N", "An integer below Bob's degree; default: random"}}),
          run};
}

}  // namespace esidh::cli
