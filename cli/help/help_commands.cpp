#include <algorithm>
#include <array>

#include "bench/results/build_stamp.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/help/completion.hpp"
#include "cli/help/examples.hpp"
#include "cli/help/help_text.hpp"
#include "cli/help/man_page.hpp"
#include "cli/help/option_tables.hpp"
#include "cli/record.hpp"
#include "support/names.hpp"

namespace esidh::cli {
namespace {

Topic topic_named(const Command& program, const std::vector<std::string>& words) {
  Topic topic = {&program, program.name};
  for (const std::string& word : words) {
    const auto found = std::ranges::find(topic.command->subcommands, word, &Command::name);
    if (found == topic.command->subcommands.end())
      topic.misuse("unknown command " + support::in_quotes(word));
    topic = topic.below(*found);
  }
  return topic;
}

Record help_record(const Topic& topic) {
  std::vector<std::string> commands;
  commands.reserve(topic.command->subcommands.size());
  for (const Command& subcommand : topic.command->subcommands) commands.push_back(subcommand.name);
  std::vector<std::string> options;
  for (const Option& option : topic.options()) options.push_back(label_of(option));
  return {{"summary", topic.command->summary},
          {"usage", topic.usage()},
          {"commands", commands},
          {"options", options},
          {"examples", examples_of(topic)}};
}

void print_help(const Command& program, const Arguments& arguments) {
  const Topic topic = topic_named(program, arguments.values("COMMAND"));
  if (arguments.has("--markdown")) {
    arguments.refuse_any({"COMMAND", "--json", "--man"},
                         "does not go with --markdown, which prints the options of all commands");
    print(option_tables(topic));
  } else if (arguments.has("--man")) {
    arguments.refuse_any({"COMMAND", "--json"},
                         "does not go with --man, which prints the one page of all commands");
    print(man_page(topic, bench::build_stamp::version));
  } else if (arguments.json()) {
    print_record(arguments, help_record(topic));
  } else {
    print(help_text(topic));
  }
}

/// Copies the names of a group's commands, and of theirs, without the options.
std::vector<Command> names_below(const Command& group) {
  std::vector<Command> names;
  names.reserve(group.subcommands.size());
  for (const Command& each : group.subcommands)
    names.push_back({.name = each.name, .summary = each.summary, .subcommands = names_below(each)});
  return names;
}

void print_completion(const Command& program, const Arguments& arguments) {
  using Writer = std::string (*)(const Topic&);
  constexpr std::array<support::Named<Writer>, 2> shells{
      {{bash_completion, "bash"}, {zsh_completion, "zsh"}}};
  const Writer write = support::choose("shell", arguments.value("SHELL"), shells);

  // To a shell, the words after `help` are commands of a group.
  Command completed = program;
  Command& help = *std::ranges::find(completed.subcommands, "help", &Command::name);
  std::erase_if(help.options, std::mem_fn(&Option::is_positional));
  help.subcommands = names_below(program);

  const std::string script = write({&completed, completed.name});
  if (!arguments.json()) return print(script);
  print_record(arguments, {{"script", script}});
}

}  // namespace

Command help_command(const Command& program) {
  return {"help",
          "Print the help of a command, or the man page",
          {{"COMMAND", "COMMAND", "Such as plan, or params make", Option::Use::any_number},
           {"--man", "", "Print the man page, in roff"},
           {"--markdown", "", "Print the tables of all options, in Markdown"}},
          [&program](const Arguments& arguments) { print_help(program, arguments); }};
}

Command completion_command(const Command& program) {
  return {"completion",
          "Print the script with which a shell completes these commands",
          {{"SHELL", "NAME", "bash or zsh", Option::Use::required}},
          [&program](const Arguments& arguments) { print_completion(program, arguments); }};
}

}  // namespace esidh::cli
