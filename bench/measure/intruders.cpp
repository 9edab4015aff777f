#include "bench/measure/intruders.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "parallel/openmp.hpp"

namespace esidh::bench {
namespace {

/// Less of a CPU than this is a machine's ordinary housekeeping.
constexpr double least_share = 0.15;
/// Linux counts a process's time in hundredths of a second, which says little about a shorter run.
constexpr Seconds least_watch{0.2};
constexpr std::size_t most_intruders = 3;

std::vector<std::string> fields_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

Seconds from_ticks(const std::string& ticks) {
  return Seconds(static_cast<double>(std::stoull(ticks)) / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

}  // namespace

std::map<int, IntruderWatch::Process> IntruderWatch::other_processes() {
  // After "pid (name) ", /proc/PID/stat has the user time, the system time and the last CPU at these places.
  constexpr std::size_t user_time = 11;
  constexpr std::size_t system_time = 12;
  constexpr std::size_t last_cpu = 36;
  std::map<int, Process> processes;
  std::error_code hidden;
  for (const auto& folder : std::filesystem::directory_iterator("/proc", hidden)) {
    std::string line;
    std::getline(std::ifstream(folder.path() / "stat"), line);
    const int pid = std::atoi(line.c_str());
    const std::size_t name = line.find('(');
    const std::size_t rest = line.rfind(')');
    if (pid <= 0 || pid == getpid() || name == std::string::npos || rest == std::string::npos) continue;
    const std::vector<std::string> fields = fields_of(line.substr(rest + 1));
    if (fields.size() <= last_cpu) continue;
    // A thread of Linux itself is called like "kworker/0:1", and a result file holds nothing that looks like
    // a path.
    processes[pid] = {line.substr(name + 1, std::min(rest, line.find('/')) - name - 1),
                      std::stoi(fields[last_cpu]),
                      from_ticks(fields[user_time]) + from_ticks(fields[system_time])};
  }
  return processes;
}

std::map<int, Seconds> IntruderWatch::stolen_times() {
  // A line "cpuN ..." of /proc/stat has the time that the host took from a virtual CPU at this place.
  constexpr std::size_t stolen_time = 8;
  std::map<int, Seconds> times;
  std::ifstream file("/proc/stat");
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string> fields = fields_of(line);
    if (fields.size() > stolen_time && fields[0].starts_with("cpu") && fields[0] != "cpu")
      times[std::stoi(fields[0].substr(3))] = from_ticks(fields[stolen_time]);
  }
  return times;
}

void IntruderWatch::note(int cpu, Seconds wanted, Seconds had) {
  if (cpu < 0) return;
  claims_[cpu].wanted += wanted;
  claims_[cpu].had += had;
}

std::vector<Intruder> IntruderWatch::intruders() const {
  const Seconds watched = Clock::now() - start_;
  std::vector<Intruder> found;
  if (watched < least_watch) return found;
  const auto add = [&](int cpu, double share, const std::string& process) {
    if (share >= least_share)
      found.push_back({cpu, static_cast<int>(std::lround(100 * std::min(share, 1.0))), process});
  };
  const parallel::CpuSet mask = parallel::thread_affinity();
  for (const auto& [pid, process] : other_processes()) {
    const auto before = at_start_.find(pid);
    if (!parallel::cpus_for_team(mask).contains(process.cpu)) continue;
    add(process.cpu,
        (process.used - (before == at_start_.end() ? Seconds(0) : before->second.used)) / watched,
        process.name);
  }
  std::map<int, Seconds> stolen = stolen_times();
  for (const auto& [cpu, before] : stolen_at_start_) stolen[cpu] -= before;
  for (const auto& [cpu, claim] : claims_) {
    if (claim.wanted >= least_watch && std::ranges::count(found, cpu, &Intruder::cpu) == 0)
      add(cpu, std::max(1 - claim.had / claim.wanted, stolen[cpu] / watched), "");
  }
  std::ranges::stable_sort(found, std::greater(), &Intruder::percent);
  found.resize(std::min(found.size(), most_intruders));
  return found;
}

}  // namespace esidh::bench
