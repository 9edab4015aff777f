#include "core/compiler/sequencer.hpp"

#include <algorithm>
#include <utility>

#include "core/field/element.hpp"
#include "core/fp_asm/batch_layout.hpp"

namespace esidh::core {
namespace {

struct SequenceCode final : fp_asm::FormulaCode {
  enum Base { scratch, result, constant, first_argument };
  struct Place {
    int base = constant;
    std::size_t offset = 0;  ///< It counts limbs.
  };
  struct Step {
    /// It makes this call and those before it that have no code.
    std::shared_ptr<const FormulaCode> code;
    Place out;
    std::array<Place, Program::max_arguments> arguments;
  };

  static void run_steps(const fp_asm::Call* call, const FormulaCode& code) {
    const auto& self = static_cast<const SequenceCode&>(code);
    const std::array outputs{call->scratch, call->result};
    const std::array<const Limb*, first_argument + Program::max_arguments> bases{
        call->scratch,      call->result,       self.ones.data(),
        call->arguments[0], call->arguments[1], call->arguments[2]};
    std::array<fp_asm::Call, fp_asm::max_width> calls;
    int waiting = 0;
    for (const Step& step : self.steps) {
      fp_asm::Call& next = calls[waiting++];
      next.result = outputs[step.out.base] + step.out.offset;
      for (int i = 0; i < Program::max_arguments; ++i)
        next.arguments[i] = bases[step.arguments[i].base] + step.arguments[i].offset;
      next.scratch = call->scratch;
      if (step.code == nullptr) continue;
      step.code->run(calls.data());
      waiting = 0;
    }
  }

  std::vector<Limb> ones;
  std::vector<Step> steps;
};

}  // namespace

Sequencer::Value Sequencer::call(const Program& program, Value a, Value b, Value c) {
  calls_.push_back({&program, {a, b, c}});
  return {static_cast<int>(calls_.size()) - 1};
}

std::pair<Sequencer::Pack, int> Sequencer::group_at(int first) const {
  const Program* const program = calls_[first].program;
  const auto is_in_group = [&](Value value) { return value.source >= first; };
  const auto size_with = [&](const Program* rest, int most) {
    int size = 1;
    while (size < most && first + size < std::ssize(calls_) && calls_[first + size].program == rest &&
           std::ranges::none_of(calls_[first + size].arguments, is_in_group))
      ++size;
    return size;
  };
  for (const Pack& pack : packs_) {
    const int size = pack.first == program ? size_with(pack.rest, pack.size) : 0;
    if (2 * size > pack.size) return {pack, size};
  }
  const int size = size_with(program, program->most_together());
  return {{program, program, size, program->code(size)}, size};
}

Program::Code Sequencer::code_for(const std::vector<Value>& results, int items) const {
  using Place = SequenceCode::Place;
  auto code = std::make_shared<SequenceCode>();
  code->entry = SequenceCode::run_steps;
  code->ones.resize(field_.working_limbs(2));
  store(store(code->ones.data(), one(field_)), one(field_));
  code->ones = fp_asm::for_all_items(code->ones, items);

  // The scratch space starts with that of the called code.
  std::vector<std::pair<Pack, int>> groups;
  for (int first = 0; first < std::ssize(calls_); first += groups.back().second) {
    const Program* const called = calls_[first].program;
    groups.push_back(items == 1 ? group_at(first)
                                : std::pair{Pack{called, called, 1, called->batch_code()}, 1});
    code->scratch_limbs = std::max(code->scratch_limbs, groups.back().first.code->scratch_limbs);
  }
  std::vector<Place> places(calls_.size());
  const auto lay_out = [&](std::size_t index, int base, std::size_t& end) {
    places[index] = {base, std::exchange(end, end + items * calls_[index].program->result_limbs())};
  };
  std::size_t result_limbs = 0;
  for (const Value& result : results) lay_out(result.source, SequenceCode::result, result_limbs);
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    if (places[index].base != SequenceCode::result)
      lay_out(index, SequenceCode::scratch, code->scratch_limbs);
  }
  const auto place_of = [&](Value value) {
    Place place = value.source >= 0 ? places[value.source] : Place{};
    if (value.source <= first_argument)
      place.base = SequenceCode::first_argument + first_argument - value.source;
    return Place{place.base, place.offset + items * field_.working_limbs(value.first)};
  };

  for (int first = 0; const auto& [pack, size] : groups) {
    // A pack that is not full makes its last call again.
    for (int member = 0; member < pack.size; ++member) {
      const int index = first + std::min(member, size - 1);
      const auto& [a, b, c] = calls_[index].arguments;
      code->steps.push_back({nullptr, places[index], {place_of(a), place_of(b), place_of(c)}});
    }
    code->steps.back().code = pack.code;
    code->price += pack.code->price;
    first += size;
  }
  return code;
}

Program Sequencer::compile(const std::vector<Value>& results) const {
  Program program;
  program.form_ = &field_.form();
  program.codes_ = {code_for(results, 1)};
  if (field_.batch_items() > 1) program.batch_code_ = code_for(results, field_.batch_items());
  program.scratch_limbs_ = program.codes_[0]->scratch_limbs;
  for (const Value& result : results) program.result_limbs_ += calls_[result.source].program->result_limbs();
  for (const Call& each : calls_) program.counts_ += each.program->counts();
  return program;
}

}  // namespace esidh::core
