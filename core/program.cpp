#include "core/program.hpp"

#include "core/lanes.hpp"
#include "core/working_form.hpp"

namespace esidh::core {

void Program::run_in_lanes(std::span<const Call> calls) const {
  const fp_asm::NearestRounding rounding;
  const fp_asm::LaneKernels& kernels = lanes_->kernels();
  std::array<std::array<const Limb*, 2 + max_arguments>, max_together> bases;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const auto& [result, arguments, scratch] = calls[i];
    bases[i] = {scratch, result, arguments[0], arguments[1], arguments[2]};
  }
  const auto operands_of = [&](const Instruction& step, std::size_t i) {
    Limb* const out = step.out.base == Place::result ? calls[i].result : calls[i].scratch;
    return fp_asm::Operands{out + step.out.offset, bases[i][step.a.base] + step.a.offset,
                            bases[i][step.b.base] + step.b.offset};
  };

  for (auto step = instructions_.begin(); step != instructions_.end(); step += step->pack) {
    if (step->step == Step::mul || step->step == Step::sqr) {
      std::array<fp_asm::Operands, max_together * fp_asm::max_width> operands;
      int count = 0;
      for (std::size_t i = 0; i < calls.size(); ++i) {
        for (int member = 0; member < step->pack; ++member) operands[count++] = operands_of(step[member], i);
      }
      const auto& by_width = step->step == Step::mul ? kernels.mul : kernels.sqr;
      for (int done = 0; done < count; done += kernels.width)
        by_width[std::min(count - done, kernels.width)](&operands[done]);
      continue;
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
      const auto [out, a, b] = operands_of(*step, i);
      if (step->step == Step::invert) {
        store(out, inverse(element_from(*field_, a)));
      } else {
        step->kernel(out, a, b, step->multiple, *kernels_);
      }
    }
  }
}

std::int64_t Program::lane_time(int together) const {
  const fp_asm::LaneTimes& times = lanes_->times();
  const int width = lanes_->kernels().width;
  std::int64_t time = together * (counts_.add * times.add + counts_.reduce * times.reduce);
  for (auto step = instructions_.begin(); step != instructions_.end(); step += step->pack) {
    if (step->step != Step::mul && step->step != Step::sqr) continue;
    const auto& by_width = step->step == Step::mul ? times.mul : times.sqr;
    const int count = together * step->pack;
    time += count / width * by_width.at(width) + by_width.at(count % width);
  }
  return time;
}

}  // namespace esidh::core
