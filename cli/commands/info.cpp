#include <fmt/format.h>

#include "bench/results/environment.hpp"
#include "cli/commands.hpp"
#include "cli/record.hpp"
#include "parallel/topology.hpp"

namespace esidh::cli {
namespace {

void run_info(const Arguments& arguments) {
  const bench::Environment environment = bench::current_environment();
  const parallel::Machine machine = parallel::describe_machine();
  std::vector<std::string> caches;
  caches.reserve(machine.caches.size());
  for (const parallel::CacheInfo& cache : machine.caches) {
    caches.push_back(fmt::format("L{} {} KiB for {} CPU{}", cache.level, cache.bytes / 1024,
                                 cache.cpus_sharing, cache.cpus_sharing == 1 ? "" : "s"));
  }
  Record record = {{"version", environment.version},
                   {"commit", environment.commit},
                   {"compiler", environment.compiler},
                   {"flags", environment.flags},
                   {"cpu", environment.cpu},
                   {"cpu_features", environment.cpu_features},
                   {"backend", environment.backend},
                   {"packages", machine.packages},
                   {"physical_cores", machine.physical_cores},
                   {"logical_cpus", machine.logical_cpus},
                   {"caches", caches},
                   {"cores", machine.available_cores},
                   {"placement", machine.placement}};
  if (machine.cpu_quota) record.push_back({"cpu_quota", *machine.cpu_quota});
  print_record(arguments, record);
}

}  // namespace

Command info_command() {
  return {"info", "Describe this build, the CPU, its cores and the back end", {}, run_info};
}

}  // namespace esidh::cli
