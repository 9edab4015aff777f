#include "cli/run_options.hpp"

#include <algorithm>

#include "cli/console.hpp"
#include "cli/hex.hpp"
#include "core/fp_asm/backends.hpp"
#include "protocol/variants.hpp"
#include "support/errors.hpp"

namespace esidh::cli {

std::vector<Option> choice_options(bool as_lists) {
  const std::string value = as_lists ? "LIST" : "NAME";
  return {{"--variant", value,
           "auto (the fastest by the plan), " + support::listed(protocol::variant_names()) +
               " or a variant file"},
          {"--schedule", value,
           "graph (default), static, or a baseline: per-curve, fork-join, per-curve-optimal or list"},
          {"--model", value, "montgomery (default), edwards, edwards-montgomery-ladder or hybrid"},
          {"--backend", value, "auto (default), " + support::listed(fp_asm::backends(), " or ")}};
}

Parameters load_set(const std::string& name_or_path) {
  Parameters set = Parameters::load(name_or_path);
  for (const std::string& notice : set.notices()) warn(notice);
  return set;
}

std::vector<Parameters> read_sets(const Arguments& arguments) {
  std::vector<Parameters> sets;
  if (!arguments.has("--params")) return sets;
  for (const std::string& set : parse_file_list("--params", arguments.value("--params")))
    sets.push_back(load_set(set));
  return sets;
}

std::vector<Option> computing_options(Computes computes) {
  std::vector<Option> options = {
      {"--cores", "K", "Default: as many of the usable physical cores as pay for the job"}};
  for (const Option& choice : choice_options(false)) {
    if (computes == Computes::exchanges || choice.name != "--variant") options.push_back(choice);
  }
  for (const Option& option : workbench_options(computes)) options.push_back(option);
  if (computes == Computes::exchanges) options.push_back({"--compress", "", "Public keys are compressed"});
  options.push_back({"--oversubscribe", "", "Start K threads even on fewer cores; slow"});
  options.push_back({"--no-fallback", "", "Keep the whole team even while fewer threads would be faster"});
  return options;
}

std::vector<Option> with_run_options(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"--params", "P", "A name from `esidh params list`, or a parameter file", Option::Use::required}};
  options.insert(options.end(), own.begin(), own.end());
  for (const Option& option : computing_options(Computes::exchanges)) options.push_back(option);
  return options;
}

std::pair<Options, protocol::Overrides> read_computing_options(const Arguments& arguments) {
  Options options;
  protocol::Overrides overrides = read_overrides(arguments);
  for (const Option& choice : choice_options(false)) {
    if (!arguments.has(choice.name)) continue;
    const std::string name = choice.name.substr(2);
    const std::string& value = arguments.value(choice.name);
    protocol::Overrides::takes(name, value) ? overrides.set(name, value) : options.set(name, value);
  }
  if (arguments.has("--cores")) {
    options.cores =
        static_cast<int>(parse_integer("--cores", arguments.value("--cores"), 1, Options::max_cores));
  }
  options.oversubscribe = arguments.has("--oversubscribe");
  if (arguments.has("--no-fallback")) options.fallback = false;
  options.compress = arguments.has("--compress");
  return {options, overrides};
}

Context open_context(const Arguments& arguments) {
  auto [options, overrides] = read_computing_options(arguments);
  // A command that reads a key validates it by a call of its own, which also warns of a doubtful one.
  options.validate = false;
  return {Parameters::load(arguments.value("--params")), options, overrides.wrapped()};
}

Secret given_secret(const Arguments& arguments, const std::string& option) {
  try {
    return Secret::parse_var(arguments.value(option));
  } catch (const Error& error) {
    throw Error(error.kind(), option + ": " + error.what());
  }
}

Secret given_or_random_secret(const Arguments& arguments, const std::string& prefix, const Context& context,
                              Role role) {
  const std::string own = prefix + "secret";
  const std::string ecdh = prefix + "ecdh-secret";
  if (context.ecdh_secret_size() == 0) {
    arguments.refuse_any({ecdh}, "needs a hybrid set, such as p751-bigmont");
    return arguments.has(own) ? given_secret(arguments, own) : context.random_secret(role);
  }
  const Secret random = context.random_secret(role);
  Bytes bytes(random.bytes().begin(), random.bytes().end());
  const WipeAtExit wipe(bytes);
  const auto replace = [&](const std::string& option, std::span<std::uint8_t> part) {
    if (!arguments.has(option)) return;
    const Secret given = given_secret(arguments, option);
    if (given.bytes().size() > part.size())
      support::fail_input("{} is out of range; give a smaller one", option);
    std::fill(std::ranges::copy(given.bytes(), part.begin()).out, part.end(), 0);
  };
  replace(own, std::span(bytes).first(bytes.size() - context.ecdh_secret_size()));
  replace(ecdh, std::span(bytes).last(context.ecdh_secret_size()));
  return Secret(bytes);
}

void print_run(const Arguments& arguments, const Context& context, const Record& result) {
  for (const std::string& notice : context.notices()) warn(notice);
  const Options& options = context.options();
  const auto overrides = protocol::Overrides::inside(context.workbench());
  warn_if_folded(overrides, options.cores);
  Record record = {{"params", context.parameters().name()},
                   {"variant", overrides.name_of(options.variant)},
                   {"schedule", std::string(to_string(options.schedule))},
                   {"model", std::string(to_string(options.model))},
                   {"backend", std::string(to_string(options.backend))},
                   {"cores", options.cores},
                   {"threads", context.threads_used()}};
  add_departures(record, overrides);
  record.insert(record.end(), result.begin(), result.end());
  print_record(arguments, record);
}

void print_exchange(const Arguments& arguments, const Context& context, const std::array<Bytes, 2>& keys,
                    const std::array<Bytes, 2>& shared) {
  if (shared[0] != shared[1])
    support::refuse("Alice and Bob derived different secrets; this is a fault in esidh, please report it");
  print_run(arguments, context,
            {{"alice_public", to_hex(keys[0])},
             {"bob_public", to_hex(keys[1])},
             {"alice_shared", to_hex(shared[0])},
             {"bob_shared", to_hex(shared[1])}});
}

std::vector<Option> shape_options() {
  return {
      {"--dimension", "N", "For one chain: 1, or 2 for (2,2)-steps between products of curves; default: 1"},
      {"--no-extra-torsion", "", "In dimension 2: the generators have the order 2^n, and not 2^(n+2)"}};
}

protocol::ChainShape read_shape(const Arguments& arguments) {
  if (arguments.has("--dimension") && parse_integer("--dimension", arguments.value("--dimension"), 1, 2) == 2)
    return {2, !arguments.has("--no-extra-torsion")};
  arguments.refuse_any({"--no-extra-torsion"}, "needs --dimension 2");
  return {};
}

}  // namespace esidh::cli
