#pragma once

#include "bench/measure/request.hpp"
#include "bench/tables/table.hpp"

namespace esidh::bench {

/// Times SIKE's three operations for the rows that an exchange would have, and for the request's peers. Each
/// round has fresh randomness. An untimed one-core KEM with the other schedule checks every key pair,
/// decapsulates every ciphertext, and makes the one that each row decapsulates. Throws Error.
Table measure_kem(const Request& request, const Observer& observer);

}  // namespace esidh::bench
