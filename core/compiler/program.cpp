#include "core/compiler/program.hpp"

#include <utility>

#include "core/field/element.hpp"

namespace esidh::core {

void Program::run_on_limbs(const Call& call) const {
  const std::array<const Limb*, 2 + max_arguments> bases{call.scratch, call.result, call.arguments[0],
                                                         call.arguments[1], call.arguments[2]};
  const std::array<Limb*, 2> outputs{call.scratch, call.result};
  const fp_asm::Routines* const routines = routines_;
  for (const Instruction& each : instructions_) {
    each.routine(outputs[each.out.base] + each.out.offset, bases[each.a.base] + each.a.offset,
                 bases[each.b.base] + each.b.offset, each.constant, *routines);
  }
}

template <std::size_t Extent>
void Program::run_in_lanes(std::span<const Call, Extent> calls) const {
  const WorkingForm& form = *form_;
  const int width = form.width();
  std::array<std::array<const Limb*, 2 + max_arguments>, fp_asm::max_width> bases;
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const auto& [result, arguments, scratch] = calls[i];
    bases[i] = {scratch, result, arguments[0], arguments[1], arguments[2]};
  }
  const auto operands_of = [&](const Instruction& each, std::size_t i) {
    Limb* const out = each.out.base == Place::result ? calls[i].result : calls[i].scratch;
    return fp_asm::Operands{out + each.out.offset, bases[i][each.a.base] + each.a.offset,
                            bases[i][each.b.base] + each.b.offset};
  };

  const std::uint64_t callers_state = form.enter();
  for (auto first = instructions_.begin(); first != instructions_.end(); first += first->bundled) {
    if (multiplies(first->opcode)) {
      // The bundles of all runs are merged, and cut again at the width.
      const auto& by_count = first->opcode == Opcode::mul ? form.routines().mul : form.routines().sqr;
      std::array<fp_asm::Operands, fp_asm::max_width> bundle;
      int count = 0;
      for (std::size_t i = 0; i < calls.size(); ++i) {
        for (int member = 0; member < first->bundled; ++member) {
          bundle[count++] = operands_of(first[member], i);
          if (count == width) by_count[std::exchange(count, 0)](bundle.data(), form);
        }
      }
      if (count > 0) by_count[count](bundle.data(), form);
      continue;
    }
    for (std::size_t i = 0; i < calls.size(); ++i) {
      const auto [out, a, b] = operands_of(*first, i);
      if (first->opcode == Opcode::invert) {
        store(out, inverse(element_from(*field_, a)));
      } else {
        first->routine(out, a, b, first->constant, *routines_);
      }
    }
  }
  form.leave(callers_state);
}

// A single run is the most common, and is faster without the loops over the calls.
template void Program::run_in_lanes(std::span<const Call, 1> calls) const;
template void Program::run_in_lanes(std::span<const Call> calls) const;

std::int64_t Program::price(int together) const {
  if (instructions_.empty()) return 0;
  const fp_asm::Prices& prices = form_->prices();
  const int width = form_->width();
  std::int64_t total = together * (counts_.add * prices.add + counts_.reduce * prices.reduce);
  for (auto first = instructions_.begin(); first != instructions_.end(); first += first->bundled) {
    if (!multiplies(first->opcode)) continue;
    const auto& by_count = first->opcode == Opcode::mul ? prices.mul : prices.sqr;
    const int count = together * first->bundled;
    total += count / width * by_count.at(width) + by_count.at(count % width);
  }
  return total;
}

}  // namespace esidh::core
