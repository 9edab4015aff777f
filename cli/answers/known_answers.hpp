#pragma once

#include <array>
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

/// The generator behind NIST's files: CTR_DRBG of SP 800-90A on AES-256, with no derivation function and no
/// reseeding. A seed has KnownAnswer::seed_size bytes.
class NistGenerator {
 public:
  explicit NistGenerator(const Bytes& seed);
  void generate(std::span<std::uint8_t> out);

 private:
  std::array<std::uint8_t, KnownAnswer::seed_size> state_{};  ///< The key, then the counter.
};

/// Makes a key pair and a ciphertext from the randomness of this seed. Throws Error.
KnownAnswer answer_for_var(Kem& kem, const Bytes& seed);

/// Runs the three operations on the record's seed, and names the fields that come out otherwise. Throws
/// Error.
std::vector<std::string_view> differing_fields_var(Kem& kem, const KnownAnswer& record);

}  // namespace esidh::cli
