#pragma once

namespace esidh::fp_asm {

struct CpuFeatures {
  bool bmi2 = false;
  bool adx = false;
  bool avx2 = false;
  bool fma = false;

  [[nodiscard]] bool runs_generated_kernels() const { return bmi2 && adx; }
  [[nodiscard]] bool runs_lanes() const { return avx2 && fma; }
};

/// All false on a CPU that is not x86-64.
const CpuFeatures& cpu_features();

}  // namespace esidh::fp_asm
