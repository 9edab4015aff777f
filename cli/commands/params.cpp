#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/record.hpp"
#include "esidh/parameters.hpp"

namespace esidh::cli {
namespace {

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

void list(const Arguments& arguments) {
  std::vector<Record> sets;
  for (const std::string& name : Parameters::builtin_names())
    sets.push_back(describe(Parameters::load(name)));
  print_records(arguments, "params", sets);
}

void show(const Arguments& arguments) {
  const Parameters parameters = Parameters::load(arguments.value("P"));
  if (!arguments.json()) return print_record(arguments, describe(parameters));
  const std::string file = parameters.to_json();
  print(file.ends_with('\n') ? file : file + '\n');
}

void check(const Arguments& arguments) {
  // Going through the text checks a built-in set as fully as any file.
  Record record = describe(Parameters::from_json(Parameters::load(arguments.value("P")).to_json()));
  record.push_back({"valid", true});
  print_record(arguments, record);
}

}  // namespace

Command params_command() {
  const Option set = {"P", "NAME|FILE", "A built-in set or a parameter file", Option::Use::required};
  return {.name = "params",
          .summary = "List, show and check parameter sets",
          .subcommands = {{"list", "List the built-in sets", {}, list},
                          {"show", "Describe a set; with --json, print its parameter file", {set}, show},
                          {"check", "Check a set's prime, curve and bases", {set}, check}}};
}

}  // namespace esidh::cli
