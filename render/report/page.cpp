#include "render/report/page.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include "render/tables/embedded.hpp"
#include "render/tables/escapes.hpp"
#include "render/tables/formats.hpp"

namespace esidh::render {
namespace {

constexpr std::string_view frame = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>esidh report</title>
<style>
{}</style>
</head>
<body>
<h1>esidh report</h1>
<p class="warning"><strong>SIDH, eSIDH, B-SIDH and SIKE were broken in 2022.</strong>
These results are for research. Never use these protocols for protecting data.</p>
<p class="note">Every figure is labelled: measured on a machine, simulated from a cost model, counted from the
code, or published by others. Each run stands alone: no curve and no ratio mixes two.</p>
<nav><ol>
{}</ol></nav>
{}</body>
</html>
)";

std::string base64(const std::string& bytes) {
  std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<int>(bytes.size())));
  return text;
}

std::string figure_html(const Figure& figure, const std::map<std::string, std::string>& drawn) {
  const auto svg = drawn.find(figure.name + ".svg");
  if (svg == drawn.end()) {
    return fmt::format("<p class=\"note\">Not drawn: {}. Figures need Python 3 with matplotlib.</p>\n",
                       html_text(figure.title));
  }
  // As an image, an SVG keeps its ids and styles to itself.
  return fmt::format(R"(<div class="drawing"><img alt="{0}" src="data:image/svg+xml;base64,{1}">
<p class="note">{2} Files: {3}.svg, .pdf and .png.</p></div>
)",
                     html_text(unmarked(figure.title)), base64(svg->second), html_text(figure.caption),
                     figure.name);
}

std::string section_html(const Section& section, const std::map<std::string, std::string>& drawn) {
  std::string facts;
  for (const auto& [name, value] : section.facts) {
    facts += fmt::format("<dt>{}</dt><dd>{}</dd>\n", html_text(name), html_text(value));
  }
  std::string html;
  for (const Table& table : section.tables) {
    if (!table.opening.empty()) html += fmt::format("<p>{}</p>\n", html_text(table.opening));
  }
  if (!facts.empty()) html += fmt::format("<dl>\n{}</dl>\n", facts);
  for (const std::string& line : section.warnings)
    html += fmt::format("<p class=\"warning\">{}</p>\n", html_text(line));
  for (Table table : section.tables) {
    table.remarks.push_back(fmt::format("Files: {}.md, .csv and .tex.", table.id));
    html += to_html(table, table.title != section.title);
  }
  for (const Figure& figure : section.figures) html += figure_html(figure, drawn);
  return html;
}

}  // namespace

std::string to_page(const std::vector<Section>& sections, const std::map<std::string, std::string>& drawn) {
  std::string contents;
  std::string body;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const std::string title = html_text(sections[i].title);
    contents += fmt::format("<li><a href=\"#part-{}\">{}</a></li>\n", i + 1, title);
    body += fmt::format("<section id=\"part-{0}\">\n<h2>{0}. {1}</h2>\n{2}</section>\n", i + 1, title,
                        section_html(sections[i], drawn));
  }
  return fmt::format(frame, embedded::page_css, contents, body);
}

}  // namespace esidh::render
