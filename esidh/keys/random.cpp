#include "esidh/keys/random.hpp"

#include <openssl/rand.h>

#include "support/errors.hpp"

namespace esidh::detail {

void fill_randomly(std::span<std::uint8_t> out) {
  if (RAND_priv_bytes(out.data(), static_cast<int>(out.size())) != 1)
    support::fail_input("the system's random generator failed; check OpenSSL's configuration");
}

}  // namespace esidh::detail
