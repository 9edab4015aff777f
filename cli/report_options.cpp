#include "cli/report_options.hpp"

#include "cli/values.hpp"

namespace esidh::cli {

std::vector<Option> with_style_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--width", "LENGTH", "Of figures and LaTeX tables: lncs, column, or such as 84mm or 3.3in"},
              {"--title", "TEXT", "The title of every figure"},
              {"--no-title", "", "Draw figures without a title"}});
  return own;
}

render::ReportStyle read_style(const Arguments& arguments) {
  render::ReportStyle style;
  if (arguments.has("--width")) style.points = render::parse_width(arguments.value("--width"));
  if (arguments.has("--title")) style.title = arguments.value("--title");
  if (arguments.has("--no-title")) {
    arguments.refuse_any({"--title"}, "does not go with --no-title");
    style.title = "";
  }
  if (arguments.has("--series"))
    style.series = render::SeriesChoice(parse_list("--series", arguments.value("--series")));
  return style;
}

}  // namespace esidh::cli
