#include "cli/commands.hpp"
#include "cli/hex.hpp"
#include "cli/key_files.hpp"
#include "cli/run_options.hpp"

namespace esidh::cli {
namespace {

void run_compress(Arguments arguments) {
  const Role owner = parse_role(arguments.value("--owner"));
  const bool overwrite = arguments.has("--force");
  if (arguments.has("--out")) support::require_writable(arguments.value("--out"), overwrite);
  arguments.add("--compress", "1");
  Context context = open_context(arguments);
  const Bytes key =
      read_key(arguments.value("FILE"), "uncompressed public key", context.uncompressed_key_size());
  const Bytes compressed = context.compress(owner, key);
  if (arguments.has("--out")) write_key(arguments.value("--out"), compressed, {.overwrite = overwrite});
  print_run(arguments, context, {{"owner", std::string(to_string(owner))}, {"public", to_hex(compressed)}});
}

}  // namespace

Command compress_command() {
  return {"compress", "Convert a public key to its compressed form",
          with_run_options({{"--owner", "ROLE", "Who made the key: alice or bob", Option::Use::required},
                            {"FILE", "PATH", "The uncompressed public key", Option::Use::required},
                            {"--out", "FILE", "Also store the compressed key"},
                            {"--force", "", "Overwrite that file if it exists"}}),
          run_compress};
}

}  // namespace esidh::cli
