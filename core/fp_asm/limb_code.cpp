#include "core/fp_asm/limb_code.hpp"

#include <algorithm>

#include "core/fp_asm/limb_form.hpp"

namespace esidh::fp_asm {
namespace {

struct Interpreter final : FormulaCode {
  struct Step {
    Routine routine;
    const Limb* constant;
    Placement::Place out, a, b;
  };

  static void interpret(const Call* call, const FormulaCode& code) {
    const auto& self = static_cast<const Interpreter&>(code);
    const std::array<const Limb*, 2 + Call::max_arguments> bases{
        call->scratch, call->result, call->arguments[0], call->arguments[1], call->arguments[2]};
    const std::array<Limb*, 2> outputs{call->scratch, call->result};
    const Routines& routines = *self.routines;
    for (const Step& each : self.steps) {
      each.routine(outputs[each.out.base] + each.out.offset, bases[each.a.base] + each.a.offset,
                   bases[each.b.base] + each.b.offset, each.constant, routines);
    }
  }

  const Routines* routines = nullptr;
  std::vector<Step> steps;
};

}  // namespace

Placement::Placement(const Formula& formula, std::size_t element_limbs)
    : places(formula.instructions.size()) {
  const auto place_of = [&](int base, std::size_t index) {
    return Place{static_cast<std::uint16_t>(base), static_cast<std::uint32_t>(index * element_limbs)};
  };
  const int end = static_cast<int>(places.size());
  std::vector<int> last_use(end);
  for (int now = 0; now < end; ++now) {
    const Formula::Instruction& each = formula.instructions[now];
    if (each.opcode != Opcode::input) last_use[each.a] = last_use[each.b] = now;
  }
  std::vector<int> busy_until;  // This is the last use of each element of the scratch space.
  for (int now = 0; now < end; ++now) {
    const Formula::Instruction& each = formula.instructions[now];
    if (each.opcode == Opcode::input) {
      places[now] = place_of(Place::first_argument + each.a, each.b);
    } else if (const auto output = std::ranges::find(formula.outputs, now); output != formula.outputs.end()) {
      places[now] = place_of(Place::result, output - formula.outputs.begin());
    } else {
      auto free = std::ranges::find_if(busy_until, [&](int until) { return until < now; });
      if (free == busy_until.end()) free = busy_until.insert(free, 0);
      *free = last_use[now];
      places[now] = place_of(Place::scratch, free - busy_until.begin());
    }
  }
  scratch_limbs = busy_until.size() * element_limbs;
}

Routine routine_for(Opcode opcode, const Formula& formula, const LimbForm& form) {
  switch (opcode) {
    case Opcode::add: return form.arithmetic().add;
    case Opcode::sub: return form.arithmetic().sub;
    case Opcode::mul: return form.arithmetic().mul;
    case Opcode::sqr: return form.arithmetic().sqr;
    case Opcode::reduce: return form.arithmetic().reduce;
    default: return formula.invert;
  }
}

std::shared_ptr<const FormulaCode> interpreted(const Formula& formula, const LimbForm& form) {
  const Placement placement(formula, form.limbs());
  auto code = std::make_shared<Interpreter>();
  code->entry = Interpreter::interpret;
  code->scratch_limbs = placement.scratch_limbs;
  code->routines = &form.scalar();
  for (std::size_t now = 0; now < formula.instructions.size(); ++now) {
    const Formula::Instruction& each = formula.instructions[now];
    if (each.opcode == Opcode::input) continue;
    code->steps.push_back({routine_for(each.opcode, formula, form), form.constant(each.multiple),
                           placement.places[now], placement.places[each.a], placement.places[each.b]});
  }
  return code;
}

}  // namespace esidh::fp_asm
