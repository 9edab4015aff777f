#include "bench/results/environment.hpp"

#include "bench/results/build_stamp.hpp"
#include "core/fp_asm/backends.hpp"
#include "core/fp_asm/cpu.hpp"
#include "parallel/topology.hpp"

namespace esidh::bench {

Environment current_environment() {
  const parallel::Machine machine = parallel::describe_machine();
  return {.cpu = machine.cpu_model,
          .cpu_features = fp_asm::cpu_features().words(),
          .cores = machine.available_cores,
          .backend = std::string(to_string(fp_asm::best_backend())),
          .version = build_stamp::version,
          .commit = build_stamp::commit,
          .compiler = build_stamp::compiler,
          .flags = build_stamp::flags};
}

}  // namespace esidh::bench
