#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/record.hpp"
#include "cli/run_options.hpp"
#include "cli/set_output.hpp"
#include "esidh/parameters.hpp"
#include "primes/export.hpp"

namespace esidh::cli {
namespace {

/// Keeps the first and the last factors of a product that is too long for a table.
std::string shortened(const std::string& product) {
  constexpr std::size_t longest = 20;
  if (product.size() <= longest) return product;
  const std::string last = product.substr(product.rfind('*'));
  return product.substr(0, product.rfind('*', longest / 2)) + "*..." +
         (last.size() < longest / 2 ? last : "-1");
}

void list(const Arguments& arguments) {
  std::vector<Record> sets;
  for (const std::string& name : Parameters::builtin_names()) {
    for (Field& field : sets.emplace_back(describe(Parameters::load(name)))) {
      if (auto* const text = std::get_if<std::string>(&field.value); text != nullptr && !arguments.json())
        *text = shortened(*text);
    }
  }
  print_records(arguments, "params", sets);
  if (!arguments.json()) print("\n`esidh params show` gives the products that are shortened here.\n");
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

void export_set(const Arguments& arguments) {
  const std::string& format = arguments.value("--format");
  const std::string script = primes::export_parameters(load_set(arguments.value("P")), format);
  if (arguments.has("--out") || !arguments.json()) deliver(arguments, script);
  if (arguments.json()) print_record(arguments, {{"system", format}, {"script", script}});
}

}  // namespace

Command params_command() {
  const Option set = {"P", "NAME|FILE", "A built-in set or a parameter file", Option::Use::required};
  return {.name = "params",
          .summary = "List, show, check, make and export parameter sets",
          .subcommands = {
              {"list", "List the built-in sets", {}, list},
              {"show", "Describe a set; with --json, print its parameter file", {set}, show},
              {"check", "Check a set's prime, curve and bases", {set}, check_set},
              params_make_command(),
              {"export", "Write a set as a script for a computer algebra system",
               with_output_options({set, {"--format", "NAME", "sage, magma or gp", Option::Use::required}}),
               export_set}}};
}

}  // namespace esidh::cli
