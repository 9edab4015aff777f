#include "engine/secret_choices.hpp"

#include <algorithm>

#include "core/fp_asm/batch_layout.hpp"

namespace esidh::engine {

SecretChoices::SecretChoices(const strategies::TaskGraph& graph, const Operations& operations,
                             const Workspace& workspace, FixedBases* fixed)
    : scalars_(graph.scalars),
      field_(operations.field()),
      items_(workspace.items()),
      point_limbs_(field_.working_limbs(core::point_elements)),
      ladder_changes_form_(operations.forms().ladder != operations.forms().chain),
      combs_(scalars_.size()),
      comb_constants_(scalars_.size()),
      ladder_bits_(scalars_.size() * items_) {
  using strategies::Given;
  for (const strategies::Scalar& scalar : scalars_)
    moduli_.push_back(core::Factored{strategies::chosen_from(graph.parts, scalar.modulus)}.value());
  for (int given = 0; given < std::ssize(graph.givens); ++given) {
    const auto [kind, index, weight] = graph.givens[given];
    if (kind == Given::Kind::comb_start) {
      combs_[index] = &fixed->comb(graph, index);
      comb_constants_[index] =
          fp_asm::for_all_items({combs_[index]->a_over_3(), field_.working_limbs()}, items_);
    }
    // An Edwards ladder takes the curve in any scaling, and a given needs no task to wait for.
    const bool is_curve = kind == Given::Kind::given_curve || kind == Given::Kind::start_curve;
    if (is_curve && operations.forms().ladder == core::Form::edwards)
      ladder_curve_ = workspace.place_of(strategies::given_value(given));
  }
}

void SecretChoices::load(const Inputs& inputs, int item) {
  secrets_.at(item) = inputs.secret;
  for (std::size_t i = 0; i < scalars_.size(); ++i) {
    const core::SecretScalar* const secret = scalars_[i].basis.none() ? inputs.side.secret : inputs.secret;
    if (combs_[i] != nullptr || secret == nullptr) continue;
    core::Limbs& bits = ladder_bits_[i * items_ + item];
    scalars_[i].modulus.any() ? secret->residue(bits, moduli_[i])
                              : secret->residue(bits, scalars_[i].ell, scalars_[i].digits);
  }
}

void SecretChoices::wipe() {
  secrets_ = {};
  core::wipe(ladder_bits_.data(), ladder_bits_.size() * sizeof(core::Limbs));
}

SecretChoices::Masks SecretChoices::differences(const strategies::Task& task, int first, int second,
                                                core::Limb before) const {
  Masks masks;
  for (int item = 0; item < items_; ++item) {
    const core::Limbs& bits = ladder_bits_[task.scalar * items_ + item];
    const auto bit = [&](int at) { return at < 0 ? before : (bits[at / 64] >> (at % 64)) & 1; };
    masks[item] = core::mask_of(bit(first) ^ bit(second));
  }
  return masks;
}

void SecretChoices::swap(core::Limb* first, core::Limb* second, const core::Limb* both, std::size_t limbs,
                         const Masks& masks) const {
  core::swap_by_masks(first, second, both, both + limbs * items_, limbs * items_,
                      std::span(masks).first(items_));
}

void SecretChoices::make(Choice choice, const strategies::Task& task, core::Program::Call& call,
                         core::Limb* chosen) const {
  const core::Limb* const state = call.arguments[0];
  const std::size_t point = point_limbs_ * items_;
  switch (choice) {
    case Choice::none: return;
    // A ladder holds R = P + [low bits]Q and R - [2^i]Q. A 1 adds [2^i]Q to the former, and a 0 subtracts
    // it from the latter; the other point is the difference. The one that changed is stored first, and before
    // its first bit a ladder is as it would be after a 1.
    case Choice::ladder_pair: {
      core::Limb* const kept = call.result + point;
      swap(chosen, kept, state, point_limbs_, differences(task, task.position, task.position - 1, 1));
      if (ladder_curve_ != nullptr)
        std::copy_n(ladder_curve_, field_.working_limbs(core::curve_elements) * items_, chosen + point);
      call.arguments = {chosen, call.arguments[1], kept};
      return;
    }
    case Choice::ladder_result:
      swap(ladder_changes_form_ ? chosen : call.result, chosen + point, state, point_limbs_,
           differences(task, task.position - 1, -1, 1));
      call.arguments = {chosen};
      return;
    // A ladder over Fp holds [n]P and [n + 1]P for the high bits n, the one that the last bit doubled first.
    case Choice::base_pair: {
      const std::size_t half = field_.fp2_limbs();
      swap(chosen, chosen + half * items_, state, half,
           differences(task, task.position, task.position + 1, 0));
      call.arguments[0] = chosen;
      return;
    }
    case Choice::comb_entry:
      for (int item = 0; item < items_; ++item) {
        if (secrets_.at(item) == nullptr) continue;
        core::Limb* const entry = items_ == 1 ? chosen : chosen + point;
        combs_[task.scalar]->entry(entry, task.position, scalars_[task.scalar].shift, *secrets_.at(item));
        if (items_ > 1) fp_asm::BatchItem{item, items_}.write(chosen, entry, point_limbs_);
      }
      call.arguments = {state, chosen, comb_constants_[task.scalar].data()};
      return;
  }
}

}  // namespace esidh::engine
