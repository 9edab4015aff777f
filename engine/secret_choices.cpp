#include "engine/secret_choices.hpp"

#include <algorithm>

namespace esidh::engine {

SecretChoices::SecretChoices(const strategies::TaskGraph& graph, const Operations& operations,
                             const Workspace& workspace, FixedBases* fixed)
    : scalars_(graph.scalars),
      field_(operations.field()),
      point_limbs_(field_.working_limbs(core::point_elements)),
      ladder_changes_form_(operations.forms().ladder != operations.forms().chain),
      combs_(scalars_.size()),
      ladder_bits_(scalars_.size()) {
  using strategies::Given;
  for (const strategies::Scalar& scalar : scalars_)
    moduli_.push_back(core::Factored{strategies::chosen_from(graph.parts, scalar.modulus)}.value());
  for (int given = 0; given < std::ssize(graph.givens); ++given) {
    const auto [kind, index] = graph.givens[given];
    if (kind == Given::Kind::comb_start) combs_[index] = &fixed->comb(graph, index);
    // An Edwards ladder takes the curve in any scaling, and a given needs no task to wait for.
    const bool is_curve = kind == Given::Kind::given_curve || kind == Given::Kind::start_curve;
    if (is_curve && operations.forms().ladder == core::Form::edwards)
      ladder_curve_ = workspace.place_of(strategies::given_value(given));
  }
}

void SecretChoices::load(const Inputs& inputs) {
  secret_ = inputs.secret;
  for (std::size_t i = 0; i < scalars_.size(); ++i) {
    const core::SecretScalar* const secret = scalars_[i].basis.none() ? inputs.side.secret : inputs.secret;
    if (combs_[i] != nullptr || secret == nullptr) continue;
    scalars_[i].modulus.any() ? secret->residue(ladder_bits_[i], moduli_[i])
                              : secret->residue(ladder_bits_[i], scalars_[i].ell, scalars_[i].digits);
  }
}

void SecretChoices::wipe() {
  secret_ = nullptr;
  core::wipe(ladder_bits_.data(), ladder_bits_.size() * sizeof(core::Limbs));
}

/// Before its first bit, a ladder is as it would be after a 1.
core::Limb SecretChoices::ladder_bit(const strategies::Task& task, int bit) const {
  return bit < 0 ? 1 : (ladder_bits_[task.scalar][bit / 64] >> (bit % 64)) & 1;
}

void SecretChoices::make(Choice choice, const strategies::Task& task, core::Program::Call& call,
                         core::Limb* chosen) const {
  const core::Limb* const state = call.arguments[0];
  switch (choice) {
    case Choice::none: return;
    // A ladder holds R = P + [low bits]Q and R - [2^i]Q. A 1 adds [2^i]Q to the former, and a 0 subtracts
    // it from the latter; the other point is the difference. The one that changed is stored first.
    case Choice::ladder_pair: {
      const core::Limb swap =
          core::mask_of(ladder_bit(task, task.position) ^ ladder_bit(task, task.position - 1));
      core::Limb* const kept = call.result + point_limbs_;
      core::select(chosen, state + point_limbs_, state, swap, point_limbs_);
      core::select(kept, state, state + point_limbs_, swap, point_limbs_);
      if (ladder_curve_ != nullptr)
        std::copy_n(ladder_curve_, field_.working_limbs(core::curve_elements), chosen + point_limbs_);
      call.arguments = {chosen, call.arguments[1], kept};
      return;
    }
    case Choice::ladder_result:
      core::select(ladder_changes_form_ ? chosen : call.result, state, state + point_limbs_,
                   core::mask_of(ladder_bit(task, task.position - 1)), point_limbs_);
      call.arguments = {chosen};
      return;
    // A ladder over Fp holds [n]P and [n + 1]P for the high bits n, the one that the last bit doubled first.
    case Choice::base_pair: {
      const core::Limb wanted = task.position < 0 ? 0 : ladder_bit(task, task.position);
      const core::Limb swap = core::mask_of(wanted ^ ladder_bit(task, task.position + 1));
      const std::size_t half = field_.fp2_limbs();
      core::select(chosen, state + half, state, swap, half);
      core::select(chosen + half, state, state + half, swap, half);
      call.arguments[0] = chosen;
      return;
    }
    case Choice::comb_entry: {
      const core::Comb& comb = *combs_[task.scalar];
      comb.entry(chosen, task.position, scalars_[task.scalar].shift, *secret_);
      call.arguments = {state, chosen, comb.a_over_3()};
      return;
    }
  }
}

}  // namespace esidh::engine
