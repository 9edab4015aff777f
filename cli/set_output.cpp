#include "cli/set_output.hpp"

#include "cli/console.hpp"
#include "support/files.hpp"

namespace esidh::cli {

Record describe(const Parameters& parameters) {
  std::vector<std::string> variants;
  for (const Variant variant : parameters.variants()) variants.emplace_back(to_string(variant));
  return {{"name", parameters.name()},
          {"bits", parameters.prime_bits()},
          {"prime", parameters.prime()},
          {"alice_degree", parameters.degree(Role::alice)},
          {"bob_degree", parameters.degree(Role::bob)},
          {"variants", variants}};
}

std::vector<Option> with_output_options(std::vector<Option> own) {
  own.insert(own.end(), {{"--out", "FILE", "Default: standard output"},
                         {"--force", "", "Overwrite that file if it exists"}});
  return own;
}

bool deliver(const Arguments& arguments, const std::string& text) {
  if (!arguments.has("--out")) return print(text), false;
  support::write_file(arguments.value("--out"), text, {.overwrite = arguments.has("--force")});
  return true;
}

}  // namespace esidh::cli
