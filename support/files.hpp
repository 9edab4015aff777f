#pragma once

#include <cstddef>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace esidh::support {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;
inline constexpr int max_json_depth = 32;
/// A parsed value takes up to about 100 bytes.
inline constexpr std::size_t max_json_values = 8'000'000;
/// The version of every stored JSON format.
inline constexpr int stored_format = 1;

/// The whole file. `what` names it in errors ("parameter file"). Throws Error.
std::string read_file(const std::filesystem::path& path, std::string_view what);

std::string_view without_bom(std::string_view text);

/// Appends a text file's contents without their byte-order mark, and as ASCII if they are UTF-16. A secret
/// may pass through: it branches only on whether a byte is zero, which no character of a text is.
void append_narrowed(std::string& text, std::string_view contents);

struct WriteMode {
  bool overwrite = false;
  bool secret = false;  ///< Only the owner may read the file.
};

/// Writes the file whole or not at all, and a file that it replaces keeps its permissions. A stream, such as
/// a pipe or /dev/stdout, is added to. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view contents, WriteMode mode);

/// The file that a path leads to through any links, whether or not that file exists.
std::filesystem::path resolved(const std::filesystem::path& path);
/// Whether writing to `output` would destroy what `other` holds or gets. Writing to a stream destroys
/// nothing.
bool would_clash(const std::filesystem::path& output, const std::filesystem::path& other);

/// Makes it with its parents, unless it is there. Throws Error.
void make_folder(const std::filesystem::path& folder);

/// Throws the Error that write_file() would, so that long work is not done in vain.
void require_writable(const std::filesystem::path& path, bool overwrite);

/// Throws Error, which ends with `remedy`, if parse_stored_json() would refuse the text for its size.
void require_readable(std::string_view text, std::string_view what, std::string_view remedy);

/// The object in a stored JSON file, whose "format" this version can read. Throws Error.
nlohmann::json parse_stored_json(std::string_view text, std::string_view what);

}  // namespace esidh::support
