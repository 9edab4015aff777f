#include "core/compiler/program.hpp"

#include <utility>

#include "core/fp_asm/batch_layout.hpp"

namespace esidh::core {

Program::Program(fp_asm::Formula formula, const WorkingForm& form, Over over, int batch_items)
    : form_(&form),
      formula_(std::make_shared<const fp_asm::Formula>(std::move(formula))),
      codes_{form.compile(std::array{formula_.get()})},
      scratch_limbs_(codes_[0]->scratch_limbs),
      result_limbs_(form.limbs(formula_->outputs.size())),
      over_(over) {
  for (const fp_asm::Formula::Instruction& each : formula_->instructions) {
    if (each.opcode != Opcode::input) ++counts_.of(each.opcode);
  }
  if (batch_items == 1) return;
  batch_code_ = form.compile_batch(*formula_);
  if (!batch_code_) batch_code_ = fp_asm::item_by_item(codes_[0], *formula_, form.limbs(), batch_items);
}

bool Program::fills_lanes(int runs) const {
  std::vector<int> depths;
  for (const auto& [opcode, a, b, multiple] : formula_->instructions)
    depths.push_back(opcode == Opcode::input ? 0
                                             : std::max(depths[a], depths[b]) + (multiplies(opcode) ? 1 : 0));
  // The products do not come evenly, so it takes a quarter more than a full stage at each depth.
  return 4 * runs * (counts_.mul + counts_.sqr) >= 5 * form_->width() * std::ranges::max(depths);
}

Program Program::packed(int runs) const {
  Program wider = *this;
  if (!formula_ || !in_lanes()) return wider;
  std::vector members(codes_.size(), this);
  while (std::ssize(members) < std::min(runs, form_->width()) && !fills_lanes(wider.most_together())) {
    members.push_back(this);
    wider.codes_.push_back(pack_of(members));
    wider.scratch_limbs_ = std::max(wider.scratch_limbs_, wider.codes_.back()->scratch_limbs);
  }
  return wider;
}

Program::Code Program::pack_of(std::span<const Program* const> members) {
  std::vector<const fp_asm::Formula*> formulas;
  for (const Program* member : members) formulas.push_back(member->formula_.get());
  return members.front()->form_->compile(formulas);
}

Program::Code Program::in_each_lane(int shared_argument) const {
  fp_asm::Formula sharing = *formula_;
  sharing.shared_argument = shared_argument;
  return form_->compile(std::vector<const fp_asm::Formula*>(form_->width(), &sharing));
}

std::int64_t Program::price(int together) const {
  if (codes_.empty() || together == 0) return 0;
  if (in_lanes()) {
    const int runs = std::min(together, most_together());
    return code(runs)->price + price(together - runs);
  }
  const fp_asm::Prices& prices = form_->prices();
  return together * (counts_.mul * prices.mul + counts_.sqr * prices.sqr + counts_.add * prices.add +
                     counts_.reduce * prices.reduce);
}

}  // namespace esidh::core
