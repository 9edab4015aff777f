#include "reproduce/folder.hpp"

#include <fmt/ranges.h>
#include <openssl/sha.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::reproduce {
namespace {

namespace fs = std::filesystem;

constexpr const char* terms_file = "unfinished.json";

}  // namespace

std::string digest_of(const fs::path& file, std::string_view what) {
  const support::LongText contents = support::read_long_file(file, what);
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(contents.text.data()), contents.text.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

Folder::Folder(fs::path path, bool overwrite, const render::Facts& terms)
    : path_(std::move(path)), overwrite_(overwrite) {
  support::make_folder(path_);
  const fs::path record = path_ / terms_file;
  const std::string folder = support::in_quotes(path_.string());
  lock_.reset(opendir(path_.c_str()));
  // Some file systems have no locks, which is no reason to stop.
  if (lock_ && flock(dirfd(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    support::fail_input("another process is writing to the folder {}; wait for it, or choose another folder",
                        folder);
  std::error_code absent;
  try {
    if (fs::exists(record, absent)) {
      const std::string what = "file " + support::in_quotes(record.string());
      const nlohmann::json json = support::parse_stored_json(support::read_file(record, "file"), what);
      const support::JsonReader stored(json, what, "choose another folder, or add --force to start again");
      for (const auto& [name, value] : terms) {
        if (const std::string former = stored.text(name); former != value) {
          support::fail_input(
              "the unfinished run in {} differs in its {}, {} and not {}; repeat its command where it began, "
              "choose another folder, or add --force to start again",
              folder, name, support::in_quotes(former), support::in_quotes(value));
        }
      }
      foreign_ = stored.texts("foreign");
      resumed_ = true;
    }
  } catch (const Error&) {
    if (!overwrite) throw;
  }
  if (!resumed_) {
    if (!overwrite && !fs::is_empty(path_, absent))
      support::fail_input("the folder {} is not empty; choose another or add --force", folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(path_ / "raw", absent)) {
      if (entry.is_regular_file()) foreign_.push_back(digest_of(entry.path(), "file"));
    }
    nlohmann::ordered_json json{{"format", support::stored_format}, {"foreign", foreign_}};
    for (const auto& [name, value] : terms) json[name] = value;
    support::write_file(record, support::json_text(json, 2), {.overwrite = overwrite});
  }
  support::make_folder(path_ / "raw");
}

std::optional<std::string> Folder::earlier(const std::string& name) const {
  std::error_code absent;
  if (!resumed_ || !fs::exists(file_of(name), absent) ||
      std::ranges::count(foreign_, digest_of(file_of(name), "file")) > 0)
    return std::nullopt;
  return std::string(support::read_long_file(file_of(name), "file").text);
}

void Folder::store(const std::string& name, const std::string& text, bool is_summary) {
  const fs::path file = file_of(name);
  files_.insert(file);
  if (std::error_code failed; resumed_ && !is_summary && fs::exists(file, failed)) {
    if (support::read_long_file(file, "file").text == text) return;
    fs::path aside;
    for (int number = 1; aside.empty() || fs::exists(aside, failed); ++number)
      aside = path_ / "superseded" / fmt::format("{}-{}.json", name, number);
    // If either fails, the file stays, and store_result() keeps the text beside it.
    fs::create_directory(aside.parent_path(), failed);
    fs::rename(file, aside, failed);
  }
  support::store_result(file, text, resumed_ ? is_summary : overwrite_);
}

void Folder::finish() const {
  std::error_code absent;
  fs::remove(path_ / terms_file, absent);
}

}  // namespace esidh::reproduce
