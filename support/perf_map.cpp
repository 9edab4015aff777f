#include "support/perf_map.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "support/fork_safe.hpp"

namespace esidh::support {

void PerfMap::publish(const std::string& prefix, const void* end,
                      const std::shared_ptr<const void>& owner) const {
  const char* const wanted = ::secure_getenv("ESIDH_PERF_MAP");
  if (wanted == nullptr || std::string_view(wanted) != "1") return;
  const auto address = [](const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); };
  std::string lines;
  for (std::size_t i = 0; i < routines_.size(); ++i) {
    const std::uintptr_t start = address(routines_[i].start);
    const std::uintptr_t next = address(i + 1 < routines_.size() ? routines_[i + 1].start : end);
    lines += fmt::format("{:x} {:x} {}{}\n", start, next - start, prefix, routines_[i].name);
  }

  static constinit KeptList<std::shared_ptr<const void>> kept;
  kept.add(owner);
  // The folder is perf's choice, and anyone can write there, so no link is followed.
  const int file = ::open(fmt::format("/tmp/perf-{}.map", ::getpid()).c_str(),
                          O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (file < 0) return;
  // One write to a file that is open for appending does not mix with those of other threads.
  [[maybe_unused]] const ssize_t written = ::write(file, lines.data(), lines.size());
  ::close(file);
}

}  // namespace esidh::support
