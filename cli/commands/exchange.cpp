#include "cli/commands.hpp"
#include "cli/run_options.hpp"

namespace esidh::cli {
namespace {

void run_exchange(const Arguments& arguments) {
  Context context = open_context(arguments);
  const Secret alice = given_or_random_secret(arguments, "--alice-", context, Role::alice);
  const Secret bob = given_or_random_secret(arguments, "--bob-", context, Role::bob);
  const Bytes alice_public = context.keygen(Role::alice, alice);
  const Bytes bob_public = context.keygen(Role::bob, bob);
  print_exchange(
      arguments, context, {alice_public, bob_public},
      {context.derive(Role::alice, alice, bob_public), context.derive(Role::bob, bob, alice_public)});
}

}  // namespace

Command exchange_command() {
  return {"exchange", "Run a whole key exchange, and print its keys",
          with_run_options({{"--alice-secret", "N", "An integer below Alice's degree; default: random"},
                            {"--bob-secret", "N", "An integer below Bob's degree; default: random"},
                            {"--alice-ecdh-secret", "N", "In a hybrid set; default: random"},
                            {"--bob-ecdh-secret", "N", "In a hybrid set; default: random"}}),
          run_exchange};
}

}  // namespace esidh::cli
