#include "cli/run_options.hpp"

#include "cli/console.hpp"
#include "cli/values.hpp"
#include "esidh/error.hpp"

namespace esidh::cli {

std::vector<Option> choice_options() {
  return {{"--variant", "NAME", "sidh, naive, parallel or crt; default: the fastest by the plan"},
          {"--schedule", "NAME", "graph (default), or the eSIDH paper's per-curve"},
          {"--model", "NAME", "montgomery (default), edwards, edwards-montgomery-ladder or hybrid"},
          {"--backend", "NAME", "auto (default), portable or adx"}};
}

Options read_choices(const Arguments& arguments) {
  Options options;
  for (const Option& choice : choice_options()) {
    if (arguments.has(choice.name)) options.set(choice.name.substr(2), arguments.value(choice.name));
  }
  return options;
}

std::vector<Option> with_run_options(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"--params", "P", "A name from `esidh params list`, or a parameter file", Option::Use::required}};
  options.insert(options.end(), own.begin(), own.end());
  options.push_back({"--cores", "K", "Default: the physical cores that this process may use"});
  for (const Option& choice : choice_options()) options.push_back(choice);
  options.push_back({"--oversubscribe", "", "Start K threads even on fewer cores; slow"});
  return options;
}

Context open_context(const Arguments& arguments) {
  Options options = read_choices(arguments);
  if (arguments.has("--cores")) {
    options.cores =
        static_cast<int>(parse_integer("--cores", arguments.value("--cores"), 1, Options::max_cores));
  }
  options.oversubscribe = arguments.has("--oversubscribe");
  return Context(Parameters::load(arguments.value("--params")), options);
}

Secret given_or_random_secret(const Arguments& arguments, const std::string& option, const Context& context,
                              Role role) {
  if (!arguments.has(option)) return context.random_secret(role);
  try {
    return Secret::parse_var(arguments.value(option));
  } catch (const Error& error) {
    throw Error(error.kind(), option + ": " + error.what());
  }
}

void print_run(const Arguments& arguments, const Context& context, const Record& result) {
  for (const std::string& notice : context.notices()) warn(notice);
  const Options& options = context.options();
  Record record = {{"params", context.parameters().name()},
                   {"variant", std::string(to_string(options.variant))},
                   {"schedule", std::string(to_string(options.schedule))},
                   {"model", std::string(to_string(options.model))},
                   {"backend", std::string(to_string(options.backend))},
                   {"cores", options.cores},
                   {"threads", context.threads_used()}};
  record.insert(record.end(), result.begin(), result.end());
  print_record(arguments, record);
}

}  // namespace esidh::cli
