#include "cli/command.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/console.hpp"
#include "cli/file_roles.hpp"
#include "cli/help/help_text.hpp"
#include "support/errors.hpp"

namespace esidh::cli {
namespace {

/// CLI11 only splits the line. What is missing, repeated or unknown is found below, and the help is our own,
/// so that neither changes with its version.
void declare(CLI::App& app, const Command& command) {
  app.allow_extras();
  app.require_subcommand(0, 1);
  for (const Option& option : options_of(command)) {
    if (option.value.empty()) {
      app.add_flag(option.name)->disable_flag_override();
      continue;
    }
    CLI::Option* declared = app.add_option(option.name, CLI::callback_t{});
    declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.may_repeat() && option.is_positional()) declared->allow_extra_args();
  }
  for (const Command& subcommand : command.subcommands) {
    declare(*app.add_subcommand(subcommand.name), subcommand);
  }
}

/// The command that the line names, as far as it names one.
struct Chosen : Topic {
  const CLI::App* app;
};

Chosen choose(const CLI::App& app, const Topic& topic) {
  for (const Command& subcommand : topic.command->subcommands) {
    const CLI::App* candidate = app.get_subcommand(subcommand.name);
    if (candidate->parsed()) return choose(*candidate, topic.below(subcommand));
  }
  return {topic, &app};
}

void refuse_leftovers(const CLI::App& app, const Chosen& chosen) {
  for (const std::string& word : app.remaining(true)) {
    if (word == "--") continue;
    const char* kind = word.starts_with('-') ? "unknown option"
                       : chosen.command->run ? "unexpected argument"
                                             : "unknown command";
    chosen.misuse(fmt::format("{} '{}'", kind, word));
  }
}

Arguments collect(const Chosen& chosen) {
  Arguments arguments;
  for (const Option& option : options_of(*chosen.command)) {
    const auto& values = chosen.app->get_option(option.name)->results();
    if (values.size() > 1 && !option.may_repeat() && !option.value.empty()) {
      chosen.misuse(option.name + " is given more than once");
    }
    for (const std::string& value : values) {
      // CLI11 takes the next word as the value even if that is another option.
      if (value.empty() || value.starts_with("--")) chosen.misuse(option.name + " needs a value");
      arguments.add(option.name, value);
    }
  }
  return arguments;
}

void require_complete(const Chosen& chosen, const Arguments& arguments) {
  if (!chosen.command->run) {
    std::vector<std::string> names;
    names.reserve(chosen.command->subcommands.size());
    for (const Command& subcommand : chosen.command->subcommands) names.push_back(subcommand.name);
    chosen.misuse(fmt::format("give one of the commands {}", fmt::join(names, ", ")));
  }
  for (const Option& option : chosen.command->options) {
    if (option.is_needed() && !arguments.has(option.name)) chosen.misuse(option.name + " is required");
  }
}

}  // namespace

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  if (command.run) options.push_back({"--json", "", "Print one JSON object instead of a table"});
  return options;
}

void Arguments::refuse_any(const std::vector<std::string>& names, std::string_view because) const {
  for (const std::string& name : names) {
    if (has(name)) support::fail_input("{} {}; leave it out", name, because);
  }
}

void dispatch(const Command& program, std::string_view version, int argc, const char* const* argv) {
  const Topic top = {&program, program.name};
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", std::string(version));
  declare(app, program);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    const Chosen chosen = choose(app, top);
    refuse_leftovers(app, chosen);
    print(help_text(chosen));
    return;
  } catch (const CLI::CallForVersion&) {
    print(fmt::format("{} {}\n", program.name, version));
    return;
  } catch (const CLI::ParseError& error) {
    // An option lacks its value only if it is the last word.
    const Chosen chosen = choose(app, top);
    const std::string last = argv[argc - 1];
    const auto wants_value = [&](const Option& option) {
      return option.name == last && !option.value.empty();
    };
    chosen.misuse(std::ranges::any_of(chosen.command->options, wants_value) ? last + " needs a value"
                                                                            : error.what());
  }
  const Chosen chosen = choose(app, top);
  const Arguments arguments = collect(chosen);
  refuse_leftovers(app, chosen);
  require_complete(chosen, arguments);
  require_separate_files(chosen.command->options, arguments);
  chosen.command->run(arguments);
}

}  // namespace esidh::cli
