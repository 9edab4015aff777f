#include "core/fp_asm/cpu.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "support/fork_safe.hpp"

namespace esidh::fp_asm {

const CpuFeatures& cpu_features() {
  return support::once_per_process([] {
    CpuFeatures found;
#if defined(__x86_64__)
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0) {
      found.bmi2 = (ebx & bit_BMI2) != 0;
      found.adx = (ebx & bit_ADX) != 0;
    }
    found.avx2 = __builtin_cpu_supports("avx2");  // This also asks whether the system saves the registers.
    found.fma = __builtin_cpu_supports("fma");
    found.ifma = __builtin_cpu_supports("avx512ifma") && __builtin_cpu_supports("avx512dq") &&
                 __builtin_cpu_supports("avx512vl");
    constexpr unsigned zen_3_and_4 = 0x19;
    found.is_priced = !found.ifma && __builtin_cpu_is("amd") && __get_cpuid(1, &eax, &ebx, &ecx, &edx) != 0 &&
                      (eax >> 8 & 0xf) + (eax >> 20 & 0xff) == zen_3_and_4;
#endif
    return found;
  });
}

}  // namespace esidh::fp_asm
