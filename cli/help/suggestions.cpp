#include "cli/help/suggestions.hpp"

#include "cli/file_roles.hpp"
#include "core/fp_asm/backends.hpp"
#include "esidh/parameters.hpp"
#include "protocol/variants.hpp"
#include "reproduce/reproduce.hpp"
#include "strategies/tasks/method.hpp"

namespace esidh::cli {
namespace {

/// Returns the name of each enumerator. They count from 0.
template <class Choice>
std::vector<std::string> enumerator_names() {
  std::vector<std::string> names;
  for (int id = 0; to_string(static_cast<Choice>(id)) != "unknown"; ++id)
    names.emplace_back(to_string(static_cast<Choice>(id)));
  return names;
}

template <class Table>
std::vector<std::string> names_after(const char* first, const Table& table) {
  std::vector<std::string> names = {first};
  for (const auto& record : table) names.emplace_back(record.name);
  return names;
}

std::vector<std::string> paper_and_table_names() {
  std::vector<std::string> names = {"all"};
  for (const reproduce::Reproduction& table : reproduce::all_reproductions()) {
    const std::string paper = table.id.substr(0, table.id.find('-'));
    if (std::ranges::count(names, paper) == 0) names.push_back(paper);
    names.push_back(table.id);
  }
  return names;
}

std::vector<std::string> suggested_words(const Option& option) {
  const std::string& name = option.name;
  if (name == "--params" || name == "P") return Parameters::builtin_names();
  if (option.value == "ROLE") return enumerator_names<Role>();
  if (name == "--variant") return names_after("auto", protocol::variant_names());
  if (name == "--backend") return names_after("auto", fp_asm::backends());
  if (name == "--schedule") return enumerator_names<Schedule>();
  if (name == "--model") return enumerator_names<Model>();
  if (name == "TABLE") return paper_and_table_names();
  if (name == "--level") return {"p434", "p503", "p610", "p751"};
  if (name == "--format") return {"sage", "magma", "gp"};
  if (name == "--costs") return {"builtin", "paper"};
  if (name == "--without") return names_after("all", strategies::device_names);
  if (name == "--width") return {"lncs", "column"};
  if (name == "--operations") return {"all"};
  if (name == "SHELL") return {"bash", "zsh"};
  return {};
}

}  // namespace

Suggestions suggestions_for(const Option& option) {
  Suggestions suggestions = {.words = suggested_words(option), .is_list = option.value == "LIST"};
  if (file_role(option) != FileRole::none) suggestions.paths = Suggestions::Paths::files;
  if (option.value == "DIR") suggestions.paths = Suggestions::Paths::folders;
  return suggestions;
}

}  // namespace esidh::cli
