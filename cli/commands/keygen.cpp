#include "cli/commands.hpp"
#include "cli/hex.hpp"
#include "cli/key_files.hpp"
#include "cli/run_options.hpp"

namespace esidh::cli {
namespace {

void run_keygen(const Arguments& arguments) {
  const Role role = parse_role(arguments.value("--role"));
  const KeyPairFiles files(arguments.value("--secret-out"), arguments.value("--public-out"),
                           arguments.has("--force"));
  Context context = open_context(arguments);
  const Secret secret = given_or_random_secret(arguments, "--", context, role);
  const Bytes public_key = context.keygen(role, secret);
  files.write(secret, context.secret_size(role), public_key);
  print_run(arguments, context, {{"role", std::string(to_string(role))}, {"public", to_hex(public_key)}});
}

}  // namespace

Command keygen_command() {
  return {"keygen", "Make one party's key pair, and store it in two files",
          with_run_options({{"--role", "ROLE", "alice or bob", Option::Use::required},
                            {"--secret-out", "FILE", "Where the secret goes", Option::Use::required},
                            {"--public-out", "FILE", "Where the public key goes", Option::Use::required},
                            {"--secret", "N", "An integer below the role's degree; default: random"},
                            {"--ecdh-secret", "N", "In a hybrid set; default: random"},
                            {"--force", "", "Overwrite files that exist"}}),
          run_keygen};
}

}  // namespace esidh::cli
