#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/key_files.hpp"
#include "cli/run_options.hpp"

namespace esidh::cli {
namespace {

void run_validate(const Arguments& arguments) {
  const Role owner = parse_role(arguments.value("--owner"));
  Context context = open_context(arguments);
  context.validate(owner, read_public_key(arguments.value("FILE"), context, owner));
  for (const std::string& notice : context.notices()) warn(notice);
  print_record(arguments, {{"params", context.parameters().name()},
                           {"owner", std::string(to_string(owner))},
                           {"valid", true},
                           {"threads", context.threads_used()}});
}

}  // namespace

Command validate_command() {
  return {"validate", "Check a public key in full",
          with_run_options({{"--owner", "ROLE", "Who made the key: alice or bob", Option::Use::required},
                            {"FILE", "PATH", "The public key", Option::Use::required}}),
          run_validate};
}

}  // namespace esidh::cli
