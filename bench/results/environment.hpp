#pragma once

#include <string>

namespace esidh::bench {

/// The machine and the build that figures come from. It holds no host name and no path.
struct Environment {
  std::string cpu;
  std::string cpu_features;
  int cores = 0;        ///< The physical cores that the process may use.
  std::string backend;  ///< The one that `auto` means on this CPU.
  std::string version;
  std::string commit;  ///< Ends in "-dirty" with uncommitted changes; "unknown" outside git.
  std::string compiler;
  std::string flags;

  bool operator==(const Environment&) const = default;
};

Environment current_environment();

}  // namespace esidh::bench
