#pragma once

#include <string>

#include "esidh/options.hpp"

namespace esidh::detail {

/// The CPU features that matter to the back ends, as words: "bmi2 adx avx2".
std::string cpu_features();

/// What Backend::automatic means on this machine.
Backend best_backend();

/// The back end to use when `asked` is. Throws Error if the CPU lacks it.
Backend usable_backend(Backend asked);

/// The cores that the options ask for, or the default. Throws Error.
int cores_for(const Options& options);

}  // namespace esidh::detail
