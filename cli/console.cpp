#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "support/errors.hpp"
#include "support/json_reader.hpp"

namespace esidh::cli {
namespace {

constexpr std::string_view red = "\033[1;31m";
constexpr std::string_view yellow = "\033[1;33m";
constexpr std::string_view plain = "\033[0m";

std::size_t bar_width = 0;  // This is that of the bar now on the terminal.
int output_error = 0;       // The errno of the latest failed write to standard output.

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool on_terminal() { return isatty(STDERR_FILENO) == 1 && environment_variable("TERM") != "dumb"; }

/// If this fails there is nowhere left to say so.
void write_stderr(std::string_view text) {
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

void erase_bar() {
  if (bar_width > 0) write_stderr('\r' + std::string(bar_width, ' ') + '\r');
  bar_width = 0;
}

void write_message(std::string_view label, std::string_view colour, std::string_view message) {
  const bool coloured = on_terminal() && environment_variable("NO_COLOR").empty();
  if (const std::string_view path = environment_variable("ESIDH_MESSAGES"); !path.empty())
    std::ofstream(std::string(path), std::ios::app) << support::json_text({{label, printable(message)}}, -1);
  erase_bar();
  write_stderr(fmt::format("esidh: {}{}:{} {}\n", coloured ? colour : "", label, coloured ? plain : "",
                           printable(message)));
}

}  // namespace

void print(std::string_view text) {
  erase_bar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    output_error = errno;
  }
}

void finish_output() {
  if (output_error == 0) return;
  support::fail_input("cannot write to standard output ({}); send it somewhere else",
                      std::generic_category().message(output_error));
}

void warn(std::string_view message) { write_message("warning", yellow, message); }

void report_error(std::string_view message) { write_message("error", red, message); }

void show_progress(std::string_view stage, double fraction) {
  if (!on_terminal()) return;
  constexpr std::size_t cells = 30;
  fraction = std::clamp(fraction, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(fraction * cells), '#');
  const std::string bar = fmt::format("{:<11} [{:<{}}] {:3.0f}%", stage, filled, cells, 100 * fraction);
  erase_bar();
  write_stderr(bar);
  bar_width = bar.size();
}

}  // namespace esidh::cli
