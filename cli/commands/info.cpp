#include <fmt/format.h>

#include "bench/results/environment.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/record.hpp"
#include "core/curves/backend_race.hpp"
#include "parallel/team.hpp"
#include "parallel/topology.hpp"

namespace esidh::cli {
namespace {

void run_info(const Arguments& arguments) {
  const bench::Environment environment = bench::current_environment();
  parallel::Machine machine = parallel::describe_machine();
  // Only starting a team shows every limit.
  parallel::Team team(parallel::default_cores(), false);
  const int threads = team.run([](int /*thread*/, int /*threads*/) {});
  for (const std::string& notice : team.notices()) warn(notice);
  machine.placement.resize(std::min<std::size_t>(machine.placement.size(), threads));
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
                   {"backend_chosen_by", core::auto_races() ? "race" : "model"},
                   {"packages", machine.packages},
                   {"physical_cores", machine.physical_cores},
                   {"cores_by_kind", machine.cores_by_kind},
                   {"logical_cpus", machine.logical_cpus},
                   {"caches", caches},
                   {"cores", threads},
                   {"placement", machine.placement}};
  if (machine.cpu_quota) record.push_back({"cpu_quota", *machine.cpu_quota});
  print_record(arguments, record);
}

}  // namespace

Command info_command() {
  return {"info", "Describe this build, the CPU, its cores and the back end", {}, run_info};
}

}  // namespace esidh::cli
