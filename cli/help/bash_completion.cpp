#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/help/completion.hpp"
#include "cli/help/suggestions.hpp"

namespace esidh::cli {
namespace {

constexpr std::string_view bash_head = R"bash(# Completion of esidh for bash, from `esidh completion bash`.

# Says what may follow a command, or an option of it that takes a value. It fails for anything else.
_esidh_look_up() {
  case $1 in
)bash";

constexpr std::string_view bash_tail = R"bash(    *) return 1 ;;
  esac
}

_esidh() {
  local current=$2 command=esidh option='' word words paths list options
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ -n $option ]]; then
      # Bash makes three words of --option=value.
      [[ $word == = ]] || option=''
    elif _esidh_look_up "$command $word"; then
      if [[ $word == -* ]]; then option=$word; else command+=" $word"; fi
    fi
  done
  _esidh_look_up "$command${option:+ $option}"
  if [[ -z $option && ($current == -* || -z $words$paths) ]]; then words=$options paths='' list=''; fi

  local before='' found=()
  if [[ -n $list && $current == *,* ]]; then before=${current%,*}, current=${current##*,}; fi
  if [[ -n $paths ]]; then
    mapfile -t found < <(compgen -A "$paths" -- "$current")
    if ((${#found[@]} > 0)); then compopt -o filenames 2>/dev/null; fi
  fi
  for word in $words; do
    if [[ $word == "$current"* ]]; then found+=("$word"); fi
  done
  COMPREPLY=()
  for word in "${found[@]}"; do
    # After a comma, bash cannot tell by itself that a name is a folder's.
    if [[ -n $before && -n $paths && -d $word ]]; then word+=/ && compopt -o nospace 2>/dev/null; fi
    COMPREPLY+=("$before$word")
  done
}

complete -F _esidh esidh
)bash";

std::string bash_variables(const Suggestions& suggestions) {
  using Paths = Suggestions::Paths;
  const char* const paths = suggestions.paths == Paths::files     ? "file"
                            : suggestions.paths == Paths::folders ? "directory"
                                                                  : "";
  return fmt::format("words='{}' paths='{}' list='{}'", fmt::join(suggestions.words, " "), paths,
                     suggestions.is_list ? "yes" : "");
}

std::string bash_cases(const Topic& topic) {
  std::string cases;
  std::vector<std::string> names;
  Suggestions arguments;
  for (const Option& option : topic.options()) {
    if (option.is_positional()) {
      arguments = suggestions_for(option);
      continue;
    }
    names.push_back(option.name);
    if (option.value.empty()) continue;
    cases += fmt::format("    '{} {}') {} ;;\n", topic.words, option.name,
                         bash_variables(suggestions_for(option)));
  }
  for (const Command& subcommand : topic.command->subcommands) arguments.words.push_back(subcommand.name);
  return fmt::format("    '{}') {} options='{}' ;;\n{}", topic.words, bash_variables(arguments),
                     fmt::join(names, " "), cases);
}

}  // namespace

std::string bash_completion(const Topic& program) {
  std::string script(bash_head);
  for (const Topic& topic : program.tree()) script += bash_cases(topic);
  return script.append(bash_tail);
}

}  // namespace esidh::cli
