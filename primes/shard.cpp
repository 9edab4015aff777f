#include "primes/shard.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::primes {
namespace {

std::optional<int> whole_number(std::string_view text) {
  text = support::trimmed(text);
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < 0) return std::nullopt;
  return value;
}

std::optional<int> variable(const char* name) {
  const char* const text = std::getenv(name);
  if (text == nullptr) return std::nullopt;
  const auto value = whole_number(text);
  if (!value)
    support::fail_input("{} is {}, not a whole number; give --shard", name, support::in_quotes(text));
  return value;
}

/// A place among the shards, which is counted from 0.
struct Place {
  std::int64_t rank = 0;
  std::int64_t size = 1;
  std::string reason{};
};

/// `srun --pty` runs a shell as its first task. What is typed there inherits that task's rank, but no other
/// task runs it. A process that srun started itself is a real task.
bool inherits_from_a_shell(const Place& place) {
  return std::getenv("SLURM_PTY_PORT") != nullptr && variable("SLURM_TASK_PID") != ::getpid() &&
         variable("SLURM_PROCID") == place.rank && variable("SLURM_STEP_NUM_TASKS") == place.size;
}

Place place_in_launch() {
  // A batch script has SLURM_NTASKS too, but only srun's tasks have a step.
  for (const auto& [rank, size] :
       {std::pair{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}, std::pair{"PMI_RANK", "PMI_SIZE"},
        std::pair{"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}}) {
    if (!variable(rank) || !variable(size)) continue;
    Place place{variable(rank).value_or(0), variable(size).value_or(1)};
    if (place.size == 1) return place;
    // Only mpirun sets Open MPI's variables, whereas srun may set all the others.
    if (!std::string_view(rank).starts_with("OMPI") && inherits_from_a_shell(place)) {
      support::fail_input(
          "this runs under a shell from `srun --pty`, whose {} tasks may not all be searching; give --shard "
          "1/1 for the whole space, or --shard I/N for a part",
          place.size);
    }
    place.reason = fmt::format("rank {} among {} processes, by {}", place.rank, place.size, rank);
    return place;
  }
  return {};
}

Place place_in_array() {
  const auto id = variable("SLURM_ARRAY_TASK_ID");
  if (!id) return {};
  const std::int64_t first = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  const std::int64_t last = variable("SLURM_ARRAY_TASK_MAX").value_or(-1);
  const std::int64_t stated_step = std::max(variable("SLURM_ARRAY_TASK_STEP").value_or(1), 1);
  const std::int64_t size =
      variable("SLURM_ARRAY_TASK_COUNT").value_or(last < 0 ? 0 : (last - first) / stated_step + 1);
  if (size == 0) support::fail_input("the size of the Slurm array is not in the environment; give --shard");
  // Slurm states a step only from a suffix ":n", so that of --array=1,3,5 must come from the ends and the
  // count. An uneven array can have the same three numbers. Its tasks between the steps are refused, and the
  // others still take different shards, so a merge names the ones that are missing.
  const std::int64_t step =
      last < 0 || size == 1 ? stated_step : std::max<std::int64_t>((last - first) / (size - 1), 1);
  if ((last >= 0 && last != first + (size - 1) * step) || (*id - first) % step != 0) {
    support::fail_input(
        "the Slurm array has uneven gaps, so its tasks do not number the shards; give --shard");
  }
  if (size == 1) {
    support::fail_input(
        "task {0} is alone in its Slurm array, so the number of shards is unknown; to repeat it, give "
        "--shard {1}/N if the first array counted from 0 or --shard {0}/N if from 1, and that shard's own "
        "--out; or give --shard 1/1 for the whole space",
        *id, std::int64_t{*id} + 1);
  }
  return {(*id - first) / step, size,
          fmt::format("task {} of the Slurm array {}-{}{}", *id, first, first + (size - 1) * step,
                      step > 1 ? fmt::format(":{}", step) : "")};
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const int index = whole_number(text.substr(0, slash)).value_or(-1);
  const int count = slash == std::string_view::npos ? 0 : whole_number(text.substr(slash + 1)).value_or(0);
  if (index < 0 || count < 1 || count > Shard::max_count || index > count) {
    support::fail_input("--shard cannot be {}; write i/n with i from 1 to n, and n up to {}",
                        support::in_quotes(text), Shard::max_count);
  }
  return {index == 0 ? count : index, count};
}

std::optional<Launch> launch_in_environment() {
  const Place launch = place_in_launch();
  const Place array = place_in_array();
  const std::int64_t count = launch.size * array.size;
  if (launch.rank >= launch.size || array.rank < 0 || array.rank >= array.size || count > Shard::max_count) {
    support::fail_input("the launcher's rank and size in the environment do not fit together; give --shard");
  }
  if (count == 1) return std::nullopt;
  return Launch{{static_cast<int>(array.rank * launch.size + launch.rank + 1), static_cast<int>(count)},
                launch.reason + (launch.size > 1 && array.size > 1 ? ", in " : "") + array.reason};
}

std::string with_shard_in_name(const std::string& path, Shard shard) {
  std::filesystem::path named(path);
  return named
      .replace_extension(fmt::format("{}-of-{}{}", shard.index, shard.count, named.extension().string()))
      .string();
}

}  // namespace esidh::primes
