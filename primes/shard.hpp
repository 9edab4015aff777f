#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace esidh::primes {

/// Part `index` of `count`, from 1.
struct Shard {
  static constexpr int max_count = 1'000'000;

  int index = 1;
  int count = 1;

  bool operator==(const Shard&) const = default;
};

/// Reads "i/n". Part 0 is another name for part n, so that counting from 0 or from 1 covers the space. Throws
/// Error.
Shard parse_shard(std::string_view text);

struct Launch {
  Shard shard;
  std::string reason;  ///< Such as "task 3 of the Slurm array 0-3".
};

/// The shard that an MPI launcher, srun or a Slurm array gives this process, if there are several. Throws
/// Error where the environment could mean more than one shard.
std::optional<Launch> launch_in_environment();

/// "out.json" becomes "out.2-of-4.json", since all processes of a launch get the same arguments.
std::string with_shard_in_name(const std::string& path, Shard shard);

}  // namespace esidh::primes
