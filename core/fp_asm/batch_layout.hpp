#pragma once

#include <span>
#include <vector>

#include "core/fp_asm/formula.hpp"

// A batch is several items that go through the same formulas, each in a lane of its own. Wherever one item
// has a run of limbs, a batch has those of all its items interleaved: limb k of item i lies at k items + i.
// So a vector holds one digit of every item, and no formula has to shuffle.

namespace esidh::fp_asm {

/// One item of a batch. The default is an item on its own.
struct BatchItem {
  int index = 0;
  int items = 1;

  /// Copies the item's limbs from a batch, and returns `out`.
  const Limb* read(Limb* out, const Limb* batch, std::size_t limbs) const {
    for (std::size_t k = 0; k < limbs; ++k) out[k] = batch[k * items + index];
    return out;
  }
  void write(Limb* batch, const Limb* in, std::size_t limbs) const {
    for (std::size_t k = 0; k < limbs; ++k) batch[k * items + index] = in[k];
  }
};

/// Whether a batch suits so many items. An empty lane of it takes as long as a full one, so fewer run in
/// packs.
constexpr bool fills_batch(std::size_t items, std::size_t lanes) { return 4 * items > 3 * lanes; }

/// A batch in which every item has these limbs.
std::vector<Limb> for_all_items(std::span<const Limb> limbs, int items);

/// Code for a batch that runs the formula's code for one item on each in turn.
std::shared_ptr<const FormulaCode> item_by_item(std::shared_ptr<const FormulaCode> code,
                                                const Formula& formula, std::size_t element_limbs, int items);

}  // namespace esidh::fp_asm
