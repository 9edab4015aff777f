#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/answers/known_answers.hpp"

namespace esidh::cli {

/// A NIST known-answer file for a KEM. Every call throws Error.
class RspFile {
 public:
  struct Entry {
    std::uint64_t count = 0;
    int line = 0;
    KnownAnswer answer{};
  };

  /// Reads it. There is at least one record, and each has all of its fields.
  explicit RspFile(const std::string& path);

  /// The built-in set that a comment such as "# SIKEp434" names, or else the one with the first record's
  /// sizes.
  [[nodiscard]] std::string builtin_set() const;
  /// Every field must have the length that it has on this set.
  void require_sizes_of(const Parameters& set) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  void read_line(std::string_view text, int line);
  [[nodiscard]] Kem::Sizes first_sizes() const;
  /// Names a sound file of another kind of SIKE as that, so that it is not taken for a damaged one.
  void require_our_sike() const;
  [[noreturn]] void fail(int line, const std::string& cause,
                         std::string_view remedy = "give a whole NIST .rsp file for a KEM") const;

  std::string path_;
  std::vector<std::string> comments_;  ///< Those before the first record, in lower case.
  std::vector<Entry> entries_;
};

}  // namespace esidh::cli
