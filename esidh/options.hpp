#pragma once

#include <optional>
#include <string_view>

#include "esidh/export.hpp"

namespace esidh {

enum class Role { alice, bob };

/// `sidh` needs one prime in each degree; the others need more in either (eSIDH paper, sections 3.1 to 3.3).
/// `custom` is the one that a Workbench holds.
enum class Variant { automatic, sidh, naive, parallel, crt, custom };

/// `graph` is the fastest schedule known to us, and adapts to the speeds of the cores. `static_graph` always
/// runs its plan for equal cores. `per_curve` is the eSIDH paper's, on our own executor. `fork_join` is that
/// schedule with an OpenMP fork and join on each curve. The last two are baselines from the literature:
/// `per_curve` with the tree that is optimal for the cores, and list scheduling of a weighted tree.
enum class Schedule { graph, per_curve, fork_join, static_graph, per_curve_optimal, list };

/// `automatic` takes the fastest for the prime on this CPU.
enum class Backend { automatic, portable, adx, avx2, ifma, arm64, ifma256 };

/// The Edwards hybrid paper's implementations I to IV: everything on Montgomery curves, everything on
/// Edwards curves, all but the ladder on Edwards curves, and only the isogenies on Edwards curves.
enum class Model { montgomery, edwards, edwards_montgomery_ladder, hybrid };

/// The names that the command line uses: "alice", "auto", "per-curve", "adx" and so on.
ESIDH_API std::string_view to_string(Role role);
ESIDH_API std::string_view to_string(Variant variant);
ESIDH_API std::string_view to_string(Schedule schedule);
ESIDH_API std::string_view to_string(Backend backend);
ESIDH_API std::string_view to_string(Model model);

/// "alice" or "bob", in any letter case. Throws Error for anything else.
ESIDH_API Role parse_role(std::string_view name);

/// How a context computes. No option changes a shared secret, and only `compress` changes a key.
struct ESIDH_API Options {
  static constexpr int max_cores = 64;

  Variant variant = Variant::automatic;  ///< Automatic: the fastest by the plan.
  int cores = 0;                         ///< 0: as many of the usable cores as pay for the job.
  Schedule schedule = Schedule::graph;
  Backend backend = Backend::automatic;
  bool oversubscribe = false;  ///< Start `cores` threads even where there are fewer cores. Slow.
  Model model = Model::montgomery;
  bool compress = false;  ///< Public keys are compressed, both those made and those read.
  bool validate = true;   ///< Every call that takes a key checks it in full, as Context::validate() does.
  /// The team takes fewer threads while that is faster. If it is not set, that holds for the schedule `graph`
  /// without `oversubscribe`.
  std::optional<bool> fallback{};

  /// Sets one option by name: variant, cores, schedule, model, backend, compress, validate, oversubscribe or
  /// fallback. Throws Error.
  void set(std::string_view name, std::string_view value);

  /// Reads words such as "cores=2 variant=crt". Throws Error.
  static Options parse(std::string_view words);
};

}  // namespace esidh
