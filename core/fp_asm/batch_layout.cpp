#include "core/fp_asm/batch_layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace esidh::fp_asm {
namespace {

/// The scratch space has one item's arguments and result, and then that of its code.
struct ItemByItem final : FormulaCode {
  static void run_items(const Call* batch, const FormulaCode& code) {
    const auto& self = static_cast<const ItemByItem&>(code);
    for (int index = 0; index < self.items; ++index) {
      const BatchItem item{index, self.items};
      Call call{};
      Limb* next = batch->scratch;
      for (int i = 0; i < Call::max_arguments; ++i) {
        call.arguments.at(i) = item.read(next, batch->arguments.at(i), self.argument_limbs.at(i));
        next += self.argument_limbs.at(i);
      }
      call.result = next;
      call.scratch = next + self.result_limbs;
      self.single->run(&call);
      item.write(batch->result, call.result, self.result_limbs);
    }
  }

  std::shared_ptr<const FormulaCode> single;
  std::array<std::size_t, Call::max_arguments> argument_limbs{};
  std::size_t result_limbs = 0;
  int items = 1;
};

}  // namespace

std::vector<Limb> for_all_items(std::span<const Limb> limbs, int items) {
  std::vector<Limb> batch(limbs.size() * items);
  for (int index = 0; index < items; ++index)
    BatchItem{index, items}.write(batch.data(), limbs.data(), limbs.size());
  return batch;
}

std::shared_ptr<const FormulaCode> item_by_item(std::shared_ptr<const FormulaCode> code,
                                                const Formula& formula, std::size_t element_limbs,
                                                int items) {
  auto batch = std::make_shared<ItemByItem>();
  for (const Formula::Instruction& each : formula.instructions) {
    if (each.opcode != Opcode::input) continue;
    std::size_t& limbs = batch->argument_limbs.at(each.a);
    limbs = std::max(limbs, (each.b + 1) * element_limbs);
  }
  batch->result_limbs = formula.outputs.size() * element_limbs;
  batch->items = items;
  batch->entry = ItemByItem::run_items;
  batch->scratch_limbs = std::accumulate(batch->argument_limbs.begin(), batch->argument_limbs.end(),
                                         batch->result_limbs + code->scratch_limbs);
  batch->price = items * code->price;
  batch->single = std::move(code);
  return batch;
}

}  // namespace esidh::fp_asm
