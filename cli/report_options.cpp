#include "cli/report_options.hpp"

#include "cli/values.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

std::map<std::string, std::string> read_names(const Arguments& arguments) {
  std::map<std::string, std::string> names;
  for (const std::string_view text : arguments.values("--rename")) {
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string old = support::lower_case(support::trimmed(text.substr(0, equals)));
    const std::string_view anew = support::trimmed(text.substr(std::min(equals + 1, text.size())));
    if (old.empty() || anew.empty())
      support::fail_input("--rename cannot be {}; give OLD=NEW, such as 'p765 crt=eSIDH'",
                          support::in_quotes(text));
    if (!names.emplace(old, anew).second)
      support::fail_input("--rename gives {} two names; keep one", support::in_quotes(old));
  }
  return names;
}

}  // namespace

std::vector<Option> with_style_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--width", "LENGTH", "Of figures and LaTeX tables: lncs, column, or such as 84mm or 3.3in"},
              {"--title", "TEXT", "The title of every figure"},
              {"--no-title", "", "Draw figures without a title"},
              {"--columns", "LIST", "Show only these columns of tables, such as 'ms,2 cores'"},
              {"--rename", "OLD=NEW", "Give a series another name, such as 'p765 crt=eSIDH'; repeatable",
               Option::Use::repeatable},
              {"--no-notes", "", "Leave out the notes under tables"},
              {"--label", "NAME", "Label LaTeX tables tab:NAME-ID, so that two reports fit one paper"},
              {"--wide", "", "Set LaTeX tables across both columns of a paper"}});
  return own;
}

render::ReportStyle read_style(const Arguments& arguments) {
  render::ReportStyle style;
  if (arguments.has("--width")) style.set_width(arguments.value("--width"));
  if (arguments.has("--title")) style.title = arguments.value("--title");
  if (arguments.has("--no-title")) {
    arguments.refuse_any({"--title"}, "does not go with --no-title");
    style.title = "";
  }
  const auto list = [&](const std::string& option) {
    return arguments.has(option) ? parse_list(option, arguments.value(option)) : std::vector<std::string>();
  };
  style.series = {list("--series"), read_names(arguments)};
  style.columns = list("--columns");
  style.notes = !arguments.has("--no-notes");
  style.room.wide = arguments.has("--wide");
  if (arguments.has("--label")) {
    const std::string name(arguments.value("--label"));
    if (!render::is_id(name))
      support::fail_input(
          "--label cannot be {}; give 1 to 64 lower-case letters, digits and dashes, with no dash first",
          support::in_quotes(name));
    style.room.label += name + '-';
  }
  return style;
}

}  // namespace esidh::cli
