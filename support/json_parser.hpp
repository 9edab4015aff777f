#pragma once

#include <cstddef>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace esidh::support {

inline constexpr std::size_t max_json_depth = 32;
/// A parsed value takes up to about 100 bytes.
inline constexpr std::size_t max_json_values = 8'000'000;
/// The version of every stored JSON format.
inline constexpr int stored_format = 1;

struct JsonHooks {
  /// It picks the members of a file's object that stay empty in the tree, so that their items need not fit in
  /// memory together. It gets a member's key and its empty list or object.
  std::function<bool(const std::string& key, const nlohmann::json& container)> is_long{};
  /// The items under this key go to `visit` in turn. Each member of an object comes as an object of its own.
  std::string visited{};
  std::function<void(const nlohmann::json&)> visit{};
  /// It gives what else the message about a repeated key should say of the tree.
  std::function<std::string(const nlohmann::json&)> aside{};
};

/// Parses a text within the limits above, which a visited item has to itself. A key that stands twice is
/// refused, since one of its values would be lost. `what` names the file. Throws Error.
nlohmann::json parse_json(std::string_view text, std::string_view what, const JsonHooks& hooks = {});

/// The same for a stored file, which is an object whose "format" this version can read.
nlohmann::json parse_stored_json(std::string_view text, std::string_view what, const JsonHooks& hooks = {});

}  // namespace esidh::support
