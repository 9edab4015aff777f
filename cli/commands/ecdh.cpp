#include "cli/commands.hpp"
#include "cli/run_options.hpp"

namespace esidh::cli {
namespace {

void run_ecdh(const Arguments& arguments) {
  Context context = open_context(arguments);
  const auto secret = [&](const std::string& option) {
    if (arguments.has(option)) return given_secret(arguments, option);
    return Secret(context.random_secret(Role::alice).bytes().last(context.ecdh_secret_size()));
  };
  const Secret alice = secret("--alice-secret");
  const Secret bob = secret("--bob-secret");
  const Bytes alice_public = context.ecdh(alice);
  const Bytes bob_public = context.ecdh(bob);
  print_exchange(arguments, context, {alice_public, bob_public},
                 {context.ecdh(alice, bob_public), context.ecdh(bob, alice_public)});
}

}  // namespace

Command ecdh_command() {
  return {"ecdh", "Run the ECDH exchange of a hybrid set alone, such as p751-bigmont",
          with_run_options({{"--alice-secret", "N", "From 1 to the order less 1; default: random"},
                            {"--bob-secret", "N", "From 1 to the order less 1; default: random"}}),
          run_ecdh};
}

}  // namespace esidh::cli
