#include "cli/help/topic.hpp"

#include "support/errors.hpp"

namespace esidh::cli {

std::vector<Topic> Topic::tree() const {
  std::vector<Topic> topics = {*this};
  for (const Command& subcommand : command->subcommands) {
    const std::vector<Topic> branch = below(subcommand).tree();
    topics.insert(topics.end(), branch.begin(), branch.end());
  }
  return topics;
}

std::vector<Option> Topic::options() const {
  std::vector<Option> all = options_of(*command);
  all.push_back({"--help", "", "Print the help and exit; also -h"});
  if (is_program()) all.push_back({"--version", "", "Print the version and exit"});
  return all;
}

std::string Topic::usage() const {
  std::string named;
  std::string positional = command->subcommands.empty() ? "" : " COMMAND";
  for (const Option& option : command->options) {
    if (option.is_positional()) {
      positional += ' ' + (option.is_needed() ? label_of(option) : '[' + label_of(option) + ']');
    } else if (option.is_needed()) {
      named += ' ' + label_of(option);
    }
  }
  return words + " [OPTIONS]" + named + positional;
}

void Topic::misuse(const std::string& cause) const {
  support::fail_input("{}; see `{} --help`", cause, words);
}

std::string label_of(const Option& option) {
  if (option.is_positional()) return option.name + (option.may_repeat() ? "..." : "");
  return option.value.empty() ? option.name : option.name + ' ' + option.value;
}

std::string description_of(const Option& option) {
  return option.help + (option.is_needed() && !option.is_positional() ? " (required)" : "");
}

}  // namespace esidh::cli
