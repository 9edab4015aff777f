#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/record.hpp"
#include "cli/run_options.hpp"
#include "esidh/parameters.hpp"
#include "primes/export.hpp"
#include "primes/make_parameters.hpp"
#include "primes/shape.hpp"
#include "support/files.hpp"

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
  const Parameters parameters = load_set(arguments.value("P"));
  if (!arguments.json()) return print_record(arguments, describe(parameters));
  const std::string file = parameters.to_json();
  print(file.ends_with('\n') ? file : file + '\n');
}

void check_set(const Arguments& arguments) {
  // Going through the text checks a built-in set as fully as any file.
  Record record = describe(Parameters::from_json(load_set(arguments.value("P")).to_json()));
  record.push_back({"valid", true});
  print_record(arguments, record);
}

/// To the file that --out names, or else to standard output. Returns whether to a file.
bool deliver(const Arguments& arguments, const std::string& text) {
  if (!arguments.has("--out")) return print(text), false;
  support::write_file(arguments.value("--out"), text, {.overwrite = arguments.has("--force")});
  return true;
}

void make(const Arguments& arguments) {
  primes::Wishes wishes;
  if (arguments.has("--name")) wishes.name = arguments.value("--name");
  if (arguments.has("--alice-degree"))
    wishes.alice_degree = primes::read_number(arguments.value("--alice-degree"));
  if (arguments.has("--bob-degree")) wishes.bob_degree = primes::read_number(arguments.value("--bob-degree"));
  const mpz_class p = primes::read_number(fmt::format("{}", fmt::join(arguments.values("EXPR"), " ")));
  const Parameters parameters = primes::make_parameters(p, wishes);
  if (deliver(arguments, parameters.to_json())) print_record(arguments, describe(parameters));
}

void export_set(const Arguments& arguments) {
  const std::string& format = arguments.value("--format");
  const std::string script = primes::export_parameters(load_set(arguments.value("P")), format);
  if (arguments.has("--out") || !arguments.json()) deliver(arguments, script);
  if (arguments.json()) print_record(arguments, {{"system", format}, {"script", script}});
}

}  // namespace

Command params_command() {
  const Option set = {"P", "NAME|FILE", "A built-in set or a parameter file", Option::Use::required};
  const Option out = {"--out", "FILE", "Default: standard output"};
  const Option force = {"--force", "", "Overwrite that file if it exists"};
  return {
      .name = "params",
      .summary = "List, show, check, make and export parameter sets",
      .subcommands = {{"list", "List the built-in sets", {}, list},
                      {"show", "Describe a set; with --json, print its parameter file", {set}, show},
                      {"check", "Check a set's prime, curve and bases", {set}, check_set},
                      {"make",
                       "Derive the curve and both bases for a prime",
                       {{"EXPR", "EXPR", "Such as 2^320*3^94*5^67*7-1", Option::Use::repeatable},
                        {"--alice-degree", "EXPR", "Default: the power of 2 that balances Bob's degree"},
                        {"--bob-degree", "EXPR", "Default: the one or two largest odd prime powers of p+1"},
                        {"--name", "NAME", "Default: p, the bit length, and a tag"},
                        out,
                        force},
                       make},
                      {"export",
                       "Write a set as a script for a computer algebra system",
                       {set, {"--format", "NAME", "sage, magma or gp", Option::Use::required}, out, force},
                       export_set}}};
}

}  // namespace esidh::cli
