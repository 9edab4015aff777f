// Built instead of generator.cpp where the target is not x86-64.

#include "core/fp_asm/generator.hpp"
#include "core/fp_asm/lane_kernels.hpp"

namespace esidh::fp_asm {

std::shared_ptr<const void> generate_kernels(Kernels& /*kernels*/, Binding /*binding*/) { return nullptr; }

std::shared_ptr<const void> generate_avx2_kernels(LaneKernels& /*kernels*/, const LaneModulus& /*modulus*/) {
  return nullptr;
}
LaneTimes avx2_times(const LaneModulus& /*modulus*/) { return {}; }
NearestRounding::NearestRounding() = default;
NearestRounding::~NearestRounding() = default;

}  // namespace esidh::fp_asm
