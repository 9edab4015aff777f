#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace esidh::cli {

struct Option {
  /// A positional argument must be given unless its use is `any_number`.
  enum class Use : std::uint8_t { optional, required, repeatable, any_number };

  std::string name;   ///< "--cores"; without dashes, a positional argument.
  std::string value;  ///< What the help calls its value; empty for a flag.
  std::string help;
  Use use = Use::optional;

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
  [[nodiscard]] bool is_needed() const {
    return is_positional() ? use != Use::any_number : use == Use::required;
  }
  [[nodiscard]] bool may_repeat() const { return use == Use::repeatable || use == Use::any_number; }
};

/// What the user gave, by the options' names. Required options are there, and no value is empty.
class Arguments {
 public:
  void add(const std::string& name, const std::string& value) { values_[name].push_back(value); }

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  /// The option must have been given.
  [[nodiscard]] const std::string& value(const std::string& name) const { return values_.at(name).front(); }
  [[nodiscard]] std::vector<std::string> values(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
  }
  /// Throws Error if any of them was given.
  void refuse_any(const std::vector<std::string>& names, std::string_view because) const;
  /// Whether --json was given. Every command takes it.
  [[nodiscard]] bool json() const { return has("--json"); }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

/// A command, or a group of them. Failure is an exception.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options{};
  std::function<void(const Arguments&)> run{};
  std::vector<Command> subcommands{};
};

/// Returns the command's own options and, unless it is a group, --json.
std::vector<Option> options_of(const Command& command);

/// Runs the command that the command line names, or prints the help or the version. Throws Error.
void dispatch(const Command& program, std::string_view version, int argc, const char* const* argv);

}  // namespace esidh::cli
