#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace esidh::support {

/// The names of the routines in one piece of generated code, for a profiler.
class PerfMap {
 public:
  /// A routine reaches from its start to that of the next.
  void name(std::string name, const void* start) { routines_.push_back({std::move(name), start}); }

  /// If ESIDH_PERF_MAP is 1, adds the names to the file in which `perf` looks for this process's. Each gets
  /// `prefix`. The code then stays for good, because later code at its address would be given its names.
  void publish(const std::string& prefix, const void* end, const std::shared_ptr<const void>& owner) const;

 private:
  struct Routine {
    std::string name;
    const void* start;
  };
  std::vector<Routine> routines_;
};

}  // namespace esidh::support
