#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "bench/results/job.hpp"

namespace esidh::bench {

/// One of a peer's C functions. It takes the inputs and the outputs of a Call, and gives 0 on success.
using Function = std::function<int(std::span<unsigned char* const> in, std::span<unsigned char* const> out)>;

/// Finds the function for each part of an exchange or of SIKE, under PQCrypto-SIDH's name with this suffix.
/// It gives none unless the library has all. Those of AVXSIKE return no status.
std::vector<Function> find_functions(void* library, Job job, const std::string& suffix,
                                     bool has_status = true);

}  // namespace esidh::bench
