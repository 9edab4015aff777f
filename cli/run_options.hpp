#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/record.hpp"
#include "cli/values.hpp"
#include "cli/workbench_options.hpp"
#include "esidh/context.hpp"
#include "protocol/chain_shape.hpp"

namespace esidh::cli {

/// The options that choose by name how to compute. With `as_lists`, each takes a list.
std::vector<Option> choice_options(bool as_lists);

/// The values of such an option where it takes a list; none if it is not given. Throws Error.
template <class T>
std::vector<T> read_choice_list(const Arguments& arguments, const std::string& name, T Options::* member) {
  std::vector<T> values;
  const std::string option = "--" + name;
  if (!arguments.has(option)) return values;
  for (const std::string& item : parse_list(option, arguments.value(option))) {
    Options options;
    options.set(name, item);
    values.push_back(options.*member);
  }
  return values;
}

/// Loads a set for a command that opens no context, and gives the set's notices as warnings. Throws Error.
Parameters load_set(const std::string& name_or_path);
/// The sets of --params where it takes a list; none if it is not given. Throws Error.
std::vector<Parameters> read_sets(const Arguments& arguments);

/// The options that say how to compute, and what those that are given say. Throws Error.
std::vector<Option> computing_options(Computes computes);
std::pair<Options, protocol::Overrides> read_computing_options(const Arguments& arguments);

/// --params, then a command's own options, then those that say how to compute.
std::vector<Option> with_run_options(const std::vector<Option>& own);

/// The context that those options describe. Throws Error.
Context open_context(const Arguments& arguments);

Secret given_secret(const Arguments& arguments, const std::string& option);
/// The secret that PREFIXsecret and, in a hybrid set, PREFIXecdh-secret give. What they do not is random.
Secret given_or_random_secret(const Arguments& arguments, const std::string& prefix, const Context& context,
                              Role role);

/// Ends a command that has computed: the context's notices as warnings, then how it ran and `result`.
void print_run(const Arguments& arguments, const Context& context, const Record& result);
/// The same for Alice's and Bob's keys and shared secrets. Throws Error if the latter differ.
void print_exchange(const Arguments& arguments, const Context& context, const std::array<Bytes, 2>& keys,
                    const std::array<Bytes, 2>& shared);

/// --dimension and --no-extra-torsion, and what they say. Reading throws Error.
std::vector<Option> shape_options();
protocol::ChainShape read_shape(const Arguments& arguments);

}  // namespace esidh::cli
