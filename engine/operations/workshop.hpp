#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "engine/operations/operation_table.hpp"
#include "support/fork_safe.hpp"

namespace esidh::engine {

/// A field, with all that has been compiled for it so far. Threads may share it.
class Workshop {
 public:
  /// These decide the code.
  struct Terms {
    mpz_class prime;
    core::Forms forms{};
    Backend backend = Backend::automatic;
    bool batches = false;
    /// Larger primes get no straight code, which is slow to compile. They take only the pieces.
    int largest_plain = core::max_small_ell;

    bool operator==(const Terms&) const = default;
  };

  /// What has been compiled. Its programs refer to the field.
  struct Shelves {
    using Key = std::pair<strategies::Op, int>;  ///< An operation and its degree.

    Formulas formulas;
    std::map<Key, core::Program> programs{};
    std::map<Key, std::vector<core::Program::Code>> packs{};
    std::optional<core::LargeTangentFormulas> large_tangents{};
    std::map<int, core::Program> plain_tangents{};
  };

  /// Throws Error if the CPU lacks the back end.
  explicit Workshop(Terms terms);

  /// The process keeps the workshops that it was last asked for, so that a new degree finds its prime's code.
  /// Their code lies on settled pages.
  static std::shared_ptr<const Workshop> kept(Terms terms);
  /// Whether a kept one has this prime, which is then known to be one.
  static bool keeps(const mpz_class& prime);

  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const core::Field& field() const { return field_; }

  /// Calls `use` on the shelves, which no other thread has meanwhile.
  template <class Use>
  auto with_shelves(Use use) const {
    return shelves_.with([&] { return Shelves{{field_, terms_.forms, terms_.largest_plain}}; }, use);
  }

 private:
  Terms terms_;  ///< Its back end is the one that `auto` has chosen.
  core::Field field_;
  support::Guarded<Shelves> shelves_;
};

}  // namespace esidh::engine
