#include "bench/results/environment.hpp"

#include "bench/results/build_stamp.hpp"
#include "esidh/detail/machine.hpp"
#include "parallel/topology.hpp"

namespace esidh::bench {

Environment current_environment() {
  const parallel::Machine machine = parallel::describe_machine();
  return {.cpu = machine.cpu_model,
          .cpu_features = detail::cpu_features(),
          .cores = machine.available_cores,
          .backend = std::string(to_string(detail::best_backend())),
          .version = build_stamp::version,
          .commit = build_stamp::commit,
          .compiler = build_stamp::compiler,
          .flags = build_stamp::flags};
}

}  // namespace esidh::bench
