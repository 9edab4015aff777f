#pragma once

#include <string>
#include <utility>

namespace esidh::fp_asm {

struct CpuFeatures {
  bool bmi2 = false;
  bool adx = false;
  bool avx2 = false;
  bool fma = false;
  bool ifma = false;  ///< AVX-512 IFMA and DQ, also on vectors of 256 bits.
  /// Whether it is an AMD Zen 3, where the back ends' prices are known to pick the fastest.
  bool is_priced = false;

  [[nodiscard]] bool has_mulx_and_adx() const { return bmi2 && adx; }
  [[nodiscard]] bool has_avx2_and_fma() const { return avx2 && fma; }

  /// The features that are present, such as "bmi2 adx avx2 fma".
  [[nodiscard]] std::string words() const {
    std::string all;
    for (const auto& [present, word] :
         {std::pair{bmi2, "bmi2"}, {adx, "adx"}, {avx2, "avx2"}, {fma, "fma"}, {ifma, "avx512ifma"}}) {
      if (present) all.append(all.empty() ? "" : " ").append(word);
    }
    return all;
  }
};

/// They are all false on a CPU that is not x86-64.
const CpuFeatures& cpu_features();

}  // namespace esidh::fp_asm
