#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace esidh::support {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

/// The whole file. `what` names it in errors ("parameter file"). Throws Error.
std::string read_file(const std::filesystem::path& path, std::string_view what);
/// The same as UTF-8 text, by append_text().
std::string read_text_file(const std::filesystem::path& path, std::string_view what);

/// A file's contents, which are there for as long as a copy of `owner` is.
struct LongText {
  std::string_view text;
  std::shared_ptr<const void> owner;
};

/// Like read_text_file(), but a regular file of UTF-8 may have any size.
LongText read_long_file(const std::filesystem::path& path, std::string_view what);

std::string_view without_bom(std::string_view text);

/// Appends a text file's contents as UTF-8, without their byte-order mark. Windows PowerShell redirects
/// output as UTF-16. A secret in hex may pass through, since all ASCII characters take the same path.
/// `what` starts a message. Throws Error.
void append_text(std::string& text, std::string_view contents, std::string_view what);

struct WriteMode {
  bool overwrite = false;
  bool secret = false;  ///< The file gets mode 0600 and belongs to the writer, whatever was there before.
};

/// Writes the file whole or not at all, and a file that it replaces keeps its permissions unless it becomes a
/// secret. A stream, such as a pipe or /dev/stdout, is added to. Throws Error.
void write_file(const std::filesystem::path& path, std::string_view contents, WriteMode mode);

/// Takes a long text piece by piece, so that the whole is never in memory. Each call may cost a system call.
using Sink = std::function<void(std::string_view piece)>;
/// Writes in the same way what `produce` gives to its sink.
void write_file(const std::filesystem::path& path, const std::function<void(const Sink&)>& produce,
                WriteMode mode);

/// Writes the JSON that long work has made, like write_file(). If the path has been taken or has gone since
/// the work began, the JSON is kept under a new name, beside the path or else in the temporary folder, and
/// the Error gives that name. `produce` is then called again.
void store_result(const std::filesystem::path& path, const std::function<void(const Sink&)>& produce,
                  bool overwrite);
void store_result(const std::filesystem::path& path, std::string_view contents, bool overwrite);

/// A terminal, a pipe, /dev/null or an open descriptor is written in place, since there is no file to
/// replace.
bool is_stream(const std::filesystem::path& path);
/// The file that a path leads to through any links, whether or not that file exists.
std::filesystem::path resolved(const std::filesystem::path& path);
/// Whether writing to `output` would destroy what `other` holds or gets. Writing to a stream destroys
/// nothing.
bool would_clash(const std::filesystem::path& output, const std::filesystem::path& other);

/// Makes it with its parents, unless it is there. Throws Error.
void make_folder(const std::filesystem::path& folder);

/// Throws the Error that write_file() would, so that long work is not done in vain.
void require_writable(const std::filesystem::path& path, bool overwrite);

}  // namespace esidh::support
