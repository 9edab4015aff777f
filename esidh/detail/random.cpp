#include "esidh/detail/random.hpp"

#include <openssl/rand.h>

#include "esidh/detail/errors.hpp"

namespace esidh::detail {

void fill_randomly(std::span<std::uint8_t> out) {
  if (RAND_priv_bytes(out.data(), static_cast<int>(out.size())) != 1)
    fail_input("the system's random generator failed; check OpenSSL's configuration");
}

}  // namespace esidh::detail
