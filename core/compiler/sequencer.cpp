#include "core/compiler/sequencer.hpp"

#include <algorithm>
#include <utility>

#include "core/field/element.hpp"

namespace esidh::core {
namespace {

struct SequenceCode final : fp_asm::FormulaCode {
  enum Base { scratch, result, constant, first_argument };
  struct Place {
    int base = constant;
    std::size_t offset = 0;  ///< It counts limbs.
  };
  struct Step {
    std::shared_ptr<const FormulaCode> code;
    Place out;
    std::array<Place, Program::max_arguments> arguments;
    int together;  ///< This many steps run together, of which this is one.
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
      if (waiting == step.together) step.code->run(std::span(calls).first(std::exchange(waiting, 0)));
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

int Sequencer::group_at(int first) const {
  const int most = std::min<int>(field_.form().full_pack(), std::ssize(calls_) - first);
  const auto is_in_group = [&](Value value) { return value.source >= first; };
  int size = 1;
  while (size < most && calls_[first + size].program == calls_[first].program &&
         std::ranges::none_of(calls_[first + size].arguments, is_in_group))
    ++size;
  return size;
}

Program Sequencer::compile(const std::vector<Value>& results) const {
  using Place = SequenceCode::Place;
  auto code = std::make_shared<SequenceCode>();
  code->entries[1] = SequenceCode::run_steps;
  code->ones.resize(field_.working_limbs(2));
  store(store(code->ones.data(), one(field_)), one(field_));

  // The scratch space starts with that of the called programs.
  Program program;
  std::vector<Place> places(calls_.size());
  for (const Call& each : calls_)
    code->scratch_limbs = std::max(code->scratch_limbs, each.program->scratch_limbs());
  const auto lay_out = [&](std::size_t index, int base, std::size_t& end) {
    places[index] = {base, std::exchange(end, end + calls_[index].program->result_limbs())};
  };
  for (const Value& result : results) lay_out(result.source, SequenceCode::result, program.result_limbs_);
  for (std::size_t index = 0; index < calls_.size(); ++index) {
    if (places[index].base != SequenceCode::result)
      lay_out(index, SequenceCode::scratch, code->scratch_limbs);
  }
  const auto place_of = [&](Value value) {
    Place place = value.source >= 0 ? places[value.source] : Place{};
    if (value.source <= first_argument)
      place.base = SequenceCode::first_argument + first_argument - value.source;
    return Place{place.base, place.offset + field_.working_limbs(value.first)};
  };

  for (int first = 0, together = 0; first < std::ssize(calls_); first += together) {
    together = group_at(first);
    program.sequence_price_ += calls_[first].program->price(together);
    for (int index = first; index < first + together; ++index) {
      const auto& [called, arguments] = calls_[index];
      code->steps.push_back({called->code_,
                             places[index],
                             {place_of(arguments[0]), place_of(arguments[1]), place_of(arguments[2])},
                             together});
      program.counts_ += called->counts();
    }
  }
  program.form_ = &field_.form();
  program.code_ = std::move(code);
  return program;
}

}  // namespace esidh::core
