// The table of back ends. Each record is written beside the back end's code.

#include "core/fp_asm/backends.hpp"

#include <array>

#include "support/fork_safe.hpp"

namespace esidh::fp_asm {

BackendRecord portable_record();
BackendRecord adx_record();
BackendRecord arm64_record();
BackendRecord avx2_record();
BackendRecord ifma_record();
BackendRecord ifma256_record();
BackendRecord integer_lanes_record();

std::span<const BackendRecord> backends() {
  return support::once_per_process([] {
    return std::array{
        portable_record(),      adx_record(),  arm64_record(),
#ifdef ESIDH_WITH_TEST_BACKEND
        integer_lanes_record(),
#endif
        avx2_record(),          ifma_record(), ifma256_record(),
    };
  });
}

}  // namespace esidh::fp_asm
