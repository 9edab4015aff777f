#include "esidh/detail/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/field.hpp"
#include "core/fp_asm/cpu.hpp"
#include "esidh/detail/builtin_costs.hpp"
#include "esidh/detail/errors.hpp"
#include "parallel/topology.hpp"

namespace esidh::detail {

std::string cpu_features() {
  const fp_asm::CpuFeatures& cpu = fp_asm::cpu_features();
  std::vector<std::string_view> words;
  if (cpu.bmi2) words.emplace_back("bmi2");
  if (cpu.adx) words.emplace_back("adx");
  if (cpu.avx2) words.emplace_back("avx2");
  if (cpu.fma) words.emplace_back("fma");
  return fmt::format("{}", fmt::join(words, " "));
}

Backend scalar_backend() {
  return core::Field::best_backend() == core::Backend::adx ? Backend::adx : Backend::portable;
}

Backend best_backend() { return fp_asm::cpu_features().runs_lanes() ? Backend::avx2 : scalar_backend(); }

Backend usable_backend(Backend asked, const mpz_class& prime) {
  if (asked == Backend::automatic)
    return best_backend() == Backend::avx2 && lanes_are_faster(prime, scalar_backend()) ? Backend::avx2
                                                                                        : scalar_backend();
  if (asked != Backend::portable && asked != scalar_backend() && asked != best_backend()) {
    fail_input("this CPU cannot run the back end {}, which needs {}; use auto or portable", to_string(asked),
               asked == Backend::adx ? "BMI2 and ADX" : "AVX2 and FMA");
  }
  return asked;
}

int cores_for(const Options& options) {
  if (options.cores < 0 || options.cores > Options::max_cores) {
    fail_input("cores cannot be {}; give a number from 1 to {}", options.cores, Options::max_cores);
  }
  return options.cores > 0 ? options.cores : std::min(parallel::available_cores(), Options::max_cores);
}

}  // namespace esidh::detail
