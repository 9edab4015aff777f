#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "esidh/kem.hpp"

namespace esidh::cli {

/// One record of a NIST known-answer file for a KEM, with its field names. Nothing in it is secret.
struct KnownAnswer {
  static constexpr std::size_t seed_size = 48;

  Bytes seed;
  Bytes pk;
  Bytes sk;
  Bytes ct;
  Bytes ss;
};

/// Runs the three operations on the randomness of the record's seed, which has seed_size bytes, and names
/// the fields that come out otherwise. Throws Error.
std::vector<std::string_view> differing_fields_var(Kem& kem, const KnownAnswer& record);

}  // namespace esidh::cli
