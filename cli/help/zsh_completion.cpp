#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/help/completion.hpp"
#include "cli/help/suggestions.hpp"

namespace esidh::cli {
namespace {

constexpr std::string_view zsh_head = R"zsh(#compdef esidh
# Completion of esidh for zsh, from `esidh completion zsh`.

# Offers a value: _esidh_value one|list none|files|folders [WORD...]
_esidh_value() {
  local expl result=1
  [[ $1 == list ]] && compset -P '*,'
  _wanted values expl value compadd -- "${@[3,-1]}" && result=0
  case $2 in
    files) _files && result=0 ;;
    folders) _files -/ && result=0 ;;
  esac
  return result
}
)zsh";

constexpr std::string_view zsh_tail = R"zsh(
# The file is either loaded from fpath, as the body of _esidh, or sourced.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _esidh "$@"; else compdef _esidh esidh; fi
)zsh";

/// Returns one word of a script, on a line of its own.
std::string zsh_word(std::string_view text) {
  std::string word = " \\\n    '";
  for (const char& each : text) word += each == '\'' ? "'\\''" : std::string_view(&each, 1);
  return word + '\'';
}

/// Escapes what would end a description in the notation of _arguments.
std::string zsh_description(std::string_view text) {
  std::string escaped;
  for (const char each : text) {
    if (each == '[' || each == ']' || each == ':' || each == '\\') escaped += '\\';
    escaped += each;
  }
  return escaped;
}

std::string zsh_action(const Suggestions& suggestions) {
  using Paths = Suggestions::Paths;
  if (suggestions.words.empty() && suggestions.paths == Paths::none) return " ";
  const char* const paths = suggestions.paths == Paths::files     ? "files"
                            : suggestions.paths == Paths::folders ? "folders"
                                                                  : "none";
  // With the blank in front, _arguments adds no options of its own to the call.
  return fmt::format(" _esidh_value {} {} {}", suggestions.is_list ? "list" : "one", paths,
                     fmt::join(suggestions.words, " "));
}

std::string zsh_specification(const Option& option) {
  const char* const repeats = option.may_repeat() ? "*" : "";
  const std::string help = zsh_description(description_of(option));
  if (option.value.empty()) return fmt::format("{}[{}]", option.name, help);
  const std::string action = zsh_action(suggestions_for(option));
  if (option.is_positional()) return fmt::format("{}:{}:{}", repeats, help, action);
  return fmt::format("{}{}=[{}]:{}:{}", repeats, option.name, help, zsh_description(option.value), action);
}

std::string zsh_function(const Topic& topic) {
  std::string name = '_' + topic.words;
  std::ranges::replace(name, ' ', '_');
  std::string options;
  for (const Option& option : topic.options()) options += zsh_word(zsh_specification(option));
  if (topic.command->subcommands.empty())
    return fmt::format("\n{}() {{\n  _arguments -S{}\n}}\n", name, options);

  std::string commands;
  for (const Command& each : topic.command->subcommands) commands += zsh_word(each.name + ':' + each.summary);
  return fmt::format(R"zsh(
{0}() {{
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a subcommands
  subcommands=({1})
  _arguments -C{2} \
    ':command:{{_describe command subcommands}}' '*:: :->below' && return
  [[ $state == below ]] && (( $+functions[{0}_$line[1]] )) && {0}_$line[1]
}}
)zsh",
                     name, commands, options);
}

}  // namespace

std::string zsh_completion(const Topic& program) {
  std::string script(zsh_head);
  for (const Topic& topic : program.tree()) script += zsh_function(topic);
  return script.append(zsh_tail);
}

}  // namespace esidh::cli
