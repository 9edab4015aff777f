#include "cli/commands.hpp"
#include "cli/hex.hpp"
#include "cli/key_files.hpp"
#include "cli/run_options.hpp"
#include "protocol/roles.hpp"

namespace esidh::cli {
namespace {

void run_derive(const Arguments& arguments) {
  const Role role = parse_role(arguments.value("--role"));
  const Role peer = protocol::peer_of(role);
  Context context = open_context(arguments);
  const Secret secret = read_secret(arguments.value("--secret-in"), context, role);
  const Bytes peer_key = read_public_key(arguments.value("--peer-key"), context, peer);
  if (!arguments.has("--no-validate")) context.validate(peer, peer_key);
  const Bytes shared = context.derive(role, secret, peer_key);
  print_run(arguments, context, {{"role", std::string(to_string(role))}, {"shared", to_hex(shared)}});
}

}  // namespace

Command derive_command() {
  return {"derive", "Compute the shared secret from a secret and the other party's key",
          with_run_options({{"--role", "ROLE", "Whose secret it is: alice or bob", Option::Use::required},
                            {"--secret-in", "FILE", "The secret", Option::Use::required},
                            {"--peer-key", "FILE", "The other party's public key", Option::Use::required},
                            {"--no-validate", "", "Skip the full check of that key"}}),
          run_derive};
}

}  // namespace esidh::cli
