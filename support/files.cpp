#include "support/files.hpp"

#include <endian.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <random>
#include <system_error>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::support {
namespace {

namespace fs = std::filesystem;

constexpr mode_t secret_permissions = 0600;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

std::string reason(int error) { return std::generic_category().message(error); }

[[noreturn]] void fail_to_write(const fs::path& path, int error) {
  if (error == EEXIST) fail_input("{} exists; choose another name or add --force", in_quotes(path.string()));
  fail_input("cannot write {}: {}; choose another place", in_quotes(path.string()), reason(error));
}

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

/// The number of the open descriptor that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_behind(const fs::path& path) {
  const fs::path file = resolved(path);
  std::error_code ignored;
  if (!fs::equivalent(file.parent_path(), "/proc/self/fd", ignored)) return std::nullopt;
  return std::atoi(file.filename().c_str());
}

bool write_all(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t written = ::write(descriptor, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) contents.remove_prefix(written);
  }
  return true;
}

void remove_draft(const char* draft) { ::unlink(draft); }

bool move_into_place(const fs::path& draft, const fs::path& path, bool overwrite) {
  if (overwrite) return ::rename(draft.c_str(), path.c_str()) == 0;
  if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path.c_str(), RENAME_NOREPLACE) == 0) return true;
  // Network file systems lack the flag, but a link refuses to replace as well.
  return errno != EEXIST && ::link(draft.c_str(), path.c_str()) == 0;
}

[[noreturn]] void fail_to_read(const fs::path& path, std::string_view what, const std::string& cause) {
  fail_input("cannot read the {} {}: {}; check the path", what, in_quotes(path.string()), cause);
}

}  // namespace

std::string read_file(const fs::path& path, std::string_view what) {
  const auto fail = [&](const std::string& cause) { fail_to_read(path, what, cause); };
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number() < 0) fail(reason(errno));
  // A secret fits in the first block, so that growing leaves no copy of it behind.
  std::string contents(std::size_t{1} << 14, '\0');
  std::size_t size = 0;
  while (true) {
    if (size == contents.size()) contents.resize(std::min(2 * size, max_file_bytes + 1));
    const ssize_t got = ::read(file.number(), contents.data() + size, contents.size() - size);
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail(reason(errno));
    if (got > 0) size += got;
    if (size > max_file_bytes)
      fail(fmt::format("it is larger than the limit of {} MiB", max_file_bytes >> 20));
  }
  contents.resize(size);
  return contents;
}

LongText read_long_file(const fs::path& path, std::string_view what) {
  std::error_code irregular;
  if (fs::file_size(path, irregular) <= max_file_bytes || irregular) {
    const auto contents = std::make_shared<const std::string>(read_text_file(path, what));
    return {*contents, contents};
  }
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.number() < 0 || ::fstat(file.number(), &status) != 0) fail_to_read(path, what, reason(errno));
  const auto size = static_cast<std::size_t>(status.st_size);
  void* const start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start == MAP_FAILED) fail_to_read(path, what, reason(errno));
  return {{static_cast<const char*>(start), size}, {start, [size](void* mapped) { ::munmap(mapped, size); }}};
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  return text.starts_with(bom) ? text.substr(bom.size()) : text;
}

void append_text(std::string& text, std::string_view contents, std::string_view what) {
  // Nothing grows later, so a secret leaves no copy behind.
  text.reserve(text.size() + 2 * contents.size());
  const bool is_big_endian = contents.starts_with("\xfe\xff");
  if (!is_big_endian && !contents.starts_with("\xff\xfe")) {
    text += without_bom(contents);
    return;
  }
  std::u16string units((contents.size() + 1) / 2, 0);
  contents.copy(reinterpret_cast<char*>(units.data()), contents.size());
  for (char16_t& unit : units) unit = is_big_endian ? be16toh(unit) : le16toh(unit);
  bool is_sound = true;
  try {
    utf8::utf16to8(units.begin() + 1, units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    is_sound = false;
  }
  explicit_bzero(units.data(), 2 * units.size());
  if (!is_sound) fail_input("{} is damaged UTF-16 text; save it as UTF-8", what);
}

std::string read_text_file(const fs::path& path, std::string_view what) {
  std::string text;
  append_text(text, read_file(path, what), fmt::format("the {} {}", what, in_quotes(path.string())));
  return text;
}

fs::path resolved(const fs::path& path) {
  // Links are followed by hand, so that one to a file that does not exist yet still names that file, and so
  // that /dev/stdout stays a descriptor and does not become the file that the shell opened.
  constexpr int max_links = 40;
  std::error_code error;
  fs::path file = fs::absolute(path, error);
  for (int links = 0; links < max_links; ++links) {
    const fs::path folder = fs::weakly_canonical(file.parent_path(), error);
    if (!error) file = folder / file.filename();
    if (!fs::is_symlink(file, error) || fs::equivalent(folder, "/proc/self/fd", error)) break;
    file = folder / fs::read_symlink(file, error);
  }
  return file;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_character_file(path, ignored) || fs::is_fifo(path, ignored) || descriptor_behind(path);
}

bool would_clash(const fs::path& output, const fs::path& other) {
  std::error_code absent;
  if (is_stream(output) && (is_stream(other) || !fs::is_regular_file(other, absent))) return false;
  return resolved(output) == resolved(other) || fs::equivalent(output, other, absent);
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    fail_input("cannot make the folder {}: {}; choose another", in_quotes(folder.string()), error.message());
}

void require_writable(const fs::path& path, bool overwrite) {
  if (is_stream(path)) return;
  std::error_code ignored;
  if (path.empty()) fail_to_write(path, ENOENT);
  if (fs::is_directory(path, ignored)) fail_to_write(path, EISDIR);
  if (!overwrite && fs::exists(fs::symlink_status(path, ignored))) fail_to_write(path, EEXIST);
  if (::access((folder_of(resolved(path)) / ".").c_str(), W_OK | X_OK) != 0) fail_to_write(path, errno);
}

void write_file(const fs::path& path, std::string_view contents, WriteMode mode) {
  write_file(path, [&](const Sink& sink) { sink(contents); }, mode);
}

void write_file(const fs::path& path, const std::function<void(const Sink&)>& produce, WriteMode mode) {
  require_writable(path, mode.overwrite);
  const auto fill = [&](const Descriptor& file) {
    produce([&](std::string_view piece) {
      if (!write_all(file.number(), piece)) fail_to_write(path, errno);
    });
  };
  if (is_stream(path)) {
    const std::optional<int> open = descriptor_behind(path);
    const Descriptor stream(open ? ::fcntl(*open, F_DUPFD_CLOEXEC, 0)
                                 : ::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (stream.number() < 0) fail_to_write(path, errno);
    // A shell may have opened a file for the descriptor, with the usual permissions.
    if (struct stat opened{};
        mode.secret && ::fstat(stream.number(), &opened) == 0 && S_ISREG(opened.st_mode))
      ::fchmod(stream.number(), secret_permissions);
    return fill(stream);
  }
  const fs::path target = resolved(path);  // Replace what a link names, not the link.
  const fs::path draft = folder_of(target) / fmt::format(".esidh-{:08x}.tmp", std::random_device{}());
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               mode.secret ? secret_permissions : 0666));
  if (file.number() < 0) fail_to_write(path, errno);
  const std::unique_ptr<const char, decltype(&remove_draft)> tidy(draft.c_str(), remove_draft);
  // Not every file system has owners and modes, so these calls may fail.
  if (mode.secret) {
    ::fchmod(file.number(), secret_permissions);  // The umask may have taken the owner's own bits.
  } else if (struct stat old{}; ::stat(target.c_str(), &old) == 0) {
    [[maybe_unused]] const int refused = ::fchown(file.number(), old.st_uid, old.st_gid);
    ::fchmod(file.number(), old.st_mode & 0777);
  }
  fill(file);
  if (::fsync(file.number()) != 0 || !move_into_place(draft, target, mode.overwrite))
    fail_to_write(path, errno);
}

void store_result(const fs::path& path, std::string_view contents, bool overwrite) {
  store_result(path, [&](const Sink& sink) { sink(contents); }, overwrite);
}

void store_result(const fs::path& path, const std::function<void(const Sink&)>& produce, bool overwrite) {
  try {
    write_file(path, produce, {.overwrite = overwrite});
  } catch (const Error& error) {
    if (is_stream(path)) throw;
    const std::string name = fmt::format("esidh-kept-{:08x}.json", std::random_device{}());
    std::error_code absent;
    // Other users can read the temporary folder, so a file there is private.
    for (const auto& [spare, is_private] : {std::pair{path.parent_path() / name, false},
                                            std::pair{fs::temp_directory_path(absent) / name, true}}) {
      try {
        write_file(spare, produce, {.secret = is_private});
      } catch (const Error&) {
        continue;
      }
      // The name is given whole, however long it is.
      fail_input("{}. This run's result is kept as '{}'", error.what(), spare.string());
    }
    throw;
  }
}

}  // namespace esidh::support
