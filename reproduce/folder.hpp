#pragma once

#include <dirent.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "render/tables/table.hpp"

namespace esidh::reproduce {

/// The SHA-256 of a file, in hexadecimal. `what` names the file in errors. Throws Error.
std::string digest_of(const std::filesystem::path& file, std::string_view what);

/// The folder of one reproduction. Until finish(), a file in it records the terms of the work, and whoever
/// comes with the same terms goes on from what is stored. Every call throws Error.
class Folder {
 public:
  /// `terms` are all that the results depend on, each under a name that an error can give. Without
  /// `overwrite`, the folder must be new, empty or unfinished on those terms.
  Folder(std::filesystem::path path, bool overwrite, const render::Facts& terms);

  [[nodiscard]] bool is_resumed() const { return resumed_; }
  /// Whether the files of a report may be replaced. An interrupted run has written one.
  [[nodiscard]] bool may_replace() const { return overwrite_ || resumed_; }
  [[nodiscard]] std::filesystem::path file_of(const std::string& name) const {
    return path_ / "raw" / (name + ".json");
  }

  /// What was stored under this name before the interruption.
  [[nodiscard]] std::optional<std::string> earlier(const std::string& name) const;
  /// On resuming, another text of that name is first moved to the folder "superseded", unless it
  /// `is_summary`.
  void store(const std::string& name, const std::string& text, bool is_summary = false);
  /// The files that store() has been given, in the order of a shell's *.json.
  [[nodiscard]] std::vector<std::filesystem::path> files() const { return {files_.begin(), files_.end()}; }
  void finish() const;

 private:
  std::filesystem::path path_;
  bool overwrite_;
  /// The open folder holds a lock, which keeps a second process out. The system releases it on any exit.
  std::unique_ptr<DIR, int (*)(DIR*)> lock_{nullptr, closedir};
  bool resumed_ = false;
  /// These are the digests of the files in raw that were there before the work began.
  std::vector<std::string> foreign_;
  std::set<std::filesystem::path> files_;
};

}  // namespace esidh::reproduce
