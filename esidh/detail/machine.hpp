#pragma once

#include <gmpxx.h>

#include <string>

#include "esidh/options.hpp"

namespace esidh::detail {

/// The CPU features that matter to the back ends, as words: "bmi2 adx avx2 fma".
std::string cpu_features();

/// The fastest back end of this machine that has no lanes.
Backend scalar_backend();
/// What Backend::automatic means on this machine for primes of the built-in sets' sizes.
Backend best_backend();

/// The back end to use for this prime when `asked` is. Throws Error if the CPU lacks it.
Backend usable_backend(Backend asked, const mpz_class& prime);

/// The cores that the options ask for, or the default. Throws Error.
int cores_for(const Options& options);

}  // namespace esidh::detail
