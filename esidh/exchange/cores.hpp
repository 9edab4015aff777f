#pragma once

#include <algorithm>

#include "esidh/options.hpp"
#include "parallel/topology.hpp"
#include "support/errors.hpp"

namespace esidh::detail {

/// The cores that the options ask for, or the default. Throws Error.
inline int cores_for(const Options& options) {
  if (options.cores < 0 || options.cores > Options::max_cores)
    support::fail_input("cores cannot be {}; give a number from 1 to {}", options.cores, Options::max_cores);
  return options.cores > 0 ? options.cores : std::min(parallel::available_cores(), Options::max_cores);
}

}  // namespace esidh::detail
