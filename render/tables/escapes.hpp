#pragma once

#include <string>
#include <string_view>

namespace esidh::render {

// Each of these makes any bytes, such as a name from a user's file, show as text in one format.
// A marked expression stays plain in printable() and csv_text(), and is typeset by the others.

/// Valid UTF-8 that can neither break a line, nor drive a terminal, nor turn the direction of writing: such
/// bytes become \xNN. The others start from this.
std::string printable(std::string_view text);

/// For the JSON of a drawing: printable, with raised digits in powers.
std::string figure_text(std::string_view text);
/// Escapes text for an element or a quoted attribute.
std::string html_text(std::string_view text);
std::string markdown_text(std::string_view text);
/// A character that LaTeX's default fonts lack becomes its number, such as [U+4E2D].
std::string latex_text(std::string_view text);
/// One field. An apostrophe goes before what a spreadsheet would take for a formula.
std::string csv_text(std::string_view text);

}  // namespace esidh::render
