#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/fp_asm/prices.hpp"
#include "core/fp_asm/routines.hpp"
#include "core/numbers/constant_time.hpp"
#include "core/numbers/integers.hpp"
#include "esidh/options.hpp"

namespace esidh::fp_asm {

class WorkingForm;

/// All that the rest of the project knows of a back end.
///
/// A scalar back end has `fill`, and computes in the usual limbs. A vector back end has `open_form`. Compiled
/// formulas run in its working form, and everything else on the fastest scalar back end.
struct BackendRecord {
  Backend id;
  std::string_view name;
  std::string_view needs;  ///< The CPU features, as an error message names them.
  bool (*runs_here)();
  Prices (*prices)(const mpz_class& p);

  /// Points the routines at code for their modulus, and returns the owner of that code. If the system refuses
  /// executable memory, it returns null and changes nothing.
  std::shared_ptr<const void> (*fill)(Routines& routines, Binding binding) = nullptr;

  /// Returns null if the system refuses executable memory. The form keeps a reference to `scalar`.
  std::unique_ptr<const WorkingForm> (*open_form)(const mpz_class& p, const Routines& scalar) = nullptr;
  /// Its work on limbs has this back end's prices, whichever runs it. So a plan is the same on every CPU.
  Backend priced_with = Backend::portable;
  int width = 1;  ///< Its lanes: the most products in Fp2 that one stage takes, and the items of a batch.
  /// A routine takes at most this much stack. That much is wiped after a phase.
  std::size_t stack_bytes = core::usual_routine_stack;
  int max_bits = core::max_prime_bits;  ///< It takes no longer prime.

  [[nodiscard]] bool takes(const mpz_class& p) const { return core::bit_length(p) <= max_bits; }
};

/// The table. Of two scalar back ends that a CPU runs, the later is the faster.
std::span<const BackendRecord> backends();

/// Returns null for Backend::automatic, and for any other value that the table lacks.
const BackendRecord* find_backend(Backend id);

/// The fastest scalar back end that this CPU runs.
Backend scalar_backend();
/// The fastest one that also takes this prime.
Backend scalar_backend_for(const mpz_class& p);
/// Those that `auto` chooses from on this CPU: that one, and the vector back ends that take the prime.
std::vector<Backend> candidate_backends(const mpz_class& p);
/// The candidate with the lowest prices for this prime.
Backend cheapest_backend(const mpz_class& p);
/// Throws Error unless the table has this back end, the CPU runs it, and it takes the prime.
void require_backend(Backend id, const mpz_class& p);

}  // namespace esidh::fp_asm
