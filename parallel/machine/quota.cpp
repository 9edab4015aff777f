#include "parallel/machine/quota.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace esidh::parallel {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

enum class Version { v1, v2 };

Words split(const std::string& text, char separator) {
  Words words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, separator);) words.push_back(word);
  return words;
}

Words lines_of(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return split(text.str(), '\n');
}

std::string first_line_of(const fs::path& file) {
  const Words lines = lines_of(file);
  return lines.empty() ? "" : lines.front();
}

bool lists_cpu_controller(const std::string& list) { return ("," + list + ",").find(",cpu,") != list.npos; }

/// The mount table writes a space as \040.
fs::path unescaped(std::string text) {
  for (auto at = text.find('\\'); at != text.npos && at + 4 <= text.size(); at = text.find('\\', at + 1)) {
    unsigned char code = '\\';
    std::from_chars(&text[at + 1], &text[at + 4], code, 8);
    text.replace(at, 4, 1, static_cast<char>(code));
  }
  return text;
}

/// Gives 0 for what is no number, such as "max".
double number(const std::string& word) {
  std::int64_t value = 0;
  std::from_chars(word.data(), word.data() + word.size(), value);
  return static_cast<double>(value);
}

std::optional<double> quota_of_group(const fs::path& directory, Version version) {
  const Words words = version == Version::v2 ? split(first_line_of(directory / "cpu.max"), ' ')
                                             : Words{first_line_of(directory / "cpu.cfs_quota_us"),
                                                     first_line_of(directory / "cpu.cfs_period_us")};
  if (words.size() != 2 || number(words[0]) <= 0 || number(words[1]) <= 0) return std::nullopt;
  return number(words[0]) / number(words[1]);
}

/// The process's group, from lines "0::/path" (v2) or "3:cpu,cpuacct:/path" (v1); empty if it has none.
fs::path own_group(const fs::path& root, Version version) {
  for (const std::string& line : lines_of(root / "proc/self/cgroup")) {
    const Words fields = split(line, ':');
    if (fields.size() >= 3 &&
        (version == Version::v2 ? fields[1].empty() : lists_cpu_controller(fields[1]))) {
      return line.substr(fields[0].size() + fields[1].size() + 2);
    }
  }
  return {};
}

struct Mount {
  Version version;
  fs::path top_group;  ///< A container sees only the groups from this one down.
  fs::path directory;
};

/// Lines are "id parent device top directory options [tags...] - type source controllers".
std::vector<Mount> cpu_mounts(const fs::path& root) {
  std::vector<Mount> mounts;
  for (const std::string& line : lines_of(root / "proc/self/mountinfo")) {
    const Words fields = split(line, ' ');
    const auto dash = std::find(fields.begin(), fields.end(), "-");
    if (dash - fields.begin() < 6 || fields.end() - dash < 4) continue;
    const bool v2 = dash[1] == "cgroup2";
    if (v2 || (dash[1] == "cgroup" && lists_cpu_controller(dash[3]))) {
      mounts.push_back({v2 ? Version::v2 : Version::v1, unescaped(fields[3]),
                        root / unescaped(fields[4]).relative_path()});
    }
  }
  return mounts;
}

}  // namespace

std::optional<double> cpu_quota(const fs::path& root) {
  std::optional<double> tightest;
  for (const Mount& mount : cpu_mounts(root)) {
    fs::path group = own_group(root, mount.version).lexically_relative(mount.top_group);
    if (group.empty() || *group.begin() == "..") continue;
    for (;; group = group.parent_path()) {
      const auto quota = quota_of_group(mount.directory / group, mount.version);
      if (quota && (!tightest || *quota < *tightest)) tightest = quota;
      if (!group.has_relative_path()) break;
    }
  }
  return tightest;
}

}  // namespace esidh::parallel
