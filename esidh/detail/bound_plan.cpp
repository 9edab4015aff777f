#include "esidh/detail/bound_plan.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/edwards.hpp"

namespace esidh::detail {
namespace {

using core::Form;
using core::Limb;
using strategies::Given;
using strategies::Op;
using strategies::Task;

/// Two cache lines, which CPUs fetch together: values that different cores write never share them.
constexpr std::size_t alignment_limbs = 16;
constexpr int max_given_elements = 2 * core::curve_elements;

std::size_t aligned(std::size_t limbs) {
  return (limbs + alignment_limbs - 1) / alignment_limbs * alignment_limbs;
}

Limb* store_point(Limb* out, const core::Fp2& x, Form form) {
  const core::XPoint<core::Fp2> point{x, core::one(x.field())};
  if (form == Form::montgomery) return store(out, point);
  const auto [y, z] = on_edwards(point);
  return store(store(out, y), z);
}

}  // namespace

BoundPlan::BoundPlan(strategies::Plan plan, const Operations& operations)
    : plan_(std::move(plan)),
      field_(operations.field()),
      forms_(operations.shape().forms()),
      point_limbs_(operations.field().working_limbs(core::point_elements)),
      chosen_limbs_(point_limbs_ +
                    (forms_.ladder == Form::edwards ? field_.working_limbs(core::curve_elements) : 0)),
      combs_(plan_.graph.scalars.size()),
      ladder_bits_(plan_.graph.scalars.size()) {
  const std::vector<Limb*> slots = lay_out(operations);
  std::vector<std::size_t> last_in_lane(plan_.ordering.lanes);
  for (std::size_t index = 0; index < plan_.graph.tasks.size(); ++index) {
    const Task& task = plan_.graph.tasks[index];
    Step step{&operations.program(task.op, task.degree), slots[plan_.slot_of[index]], {}};
    for (std::size_t i = 0; i < task.inputs.size(); ++i) step.inputs.at(i) = place_of(task.inputs.at(i));
    step.partner = std::exchange(last_in_lane[plan_.ordering.steps[index].lane], index);
    steps_.push_back(step);
  }
  if (forms_.ladder == Form::edwards) {
    // Any scaling of the curve will do, and a given needs no task to wait for.
    ladder_curve_ = place_of({Given::Kind::peer_curve, 0});
    if (ladder_curve_ == nullptr) ladder_curve_ = place_of({Given::Kind::start_curve, 0});
  }
}

Limb* BoundPlan::place_of(strategies::Value value) const {
  if (value == strategies::no_value) return nullptr;
  return value >= 0 ? steps_[value].result : givens_[strategies::given_index(value)];
}

Limb* BoundPlan::place_of(Given given) const {
  const std::vector<Given>& all = plan_.graph.givens;
  const auto found = std::find(all.begin(), all.end(), given);
  return found == all.end() ? nullptr : givens_[found - all.begin()];
}

std::vector<Limb*> BoundPlan::lay_out(const Operations& operations) {
  std::vector<std::size_t> slot_limbs(plan_.slots);
  std::vector<bool> slot_is_public(plan_.slots);
  std::size_t scratch_limbs = 0;
  for (std::size_t index = 0; index < plan_.graph.tasks.size(); ++index) {
    const Task& task = plan_.graph.tasks[index];
    const core::Program& program = operations.program(task.op, task.degree);
    // A ladder's step and its end also store a point that they only select, and finish() one that it
    // converts.
    const std::size_t selected =
        task.op == Op::ladder_add || task.op == Op::ladder_finish || task.op == Op::base_kernel ? point_limbs_
                                                                                                : 0;
    const std::uint32_t slot = plan_.slot_of[index];
    slot_limbs[slot] = std::max(slot_limbs[slot], aligned(program.result_limbs() + selected));
    slot_is_public[slot] = is_public(task);
    scratch_limbs = std::max(scratch_limbs, aligned(chosen_limbs_ + program.scratch_limbs()));
  }
  const std::size_t given_limbs = aligned(operations.field().working_limbs(max_given_elements));
  std::size_t total =
      alignment_limbs + given_limbs * plan_.graph.givens.size() + 2 * scratch_limbs * plan_.ordering.lanes;
  for (const std::size_t limbs : slot_limbs) total += limbs;
  memory_.resize(total);

  const std::size_t address = reinterpret_cast<std::uintptr_t>(memory_.data()) / sizeof(Limb);
  Limb* next = memory_.data() + (aligned(address) - address);
  const auto take = [&](std::size_t limbs) { return std::exchange(next, next + limbs); };
  while (givens_.size() < plan_.graph.givens.size()) givens_.push_back(take(given_limbs));
  std::vector<Limb*> slots(plan_.slots);
  for (const bool public_part : {true, false}) {
    secret_memory_ = next;
    for (std::uint32_t slot = 0; slot < plan_.slots; ++slot) {
      if (slot_is_public[slot] == public_part) slots[slot] = take(slot_limbs[slot]);
    }
  }
  for (int lane = 0; lane < 2 * plan_.ordering.lanes; ++lane) scratch_.push_back(take(scratch_limbs));
  return slots;
}

void BoundPlan::load_ladder_given(Limb* out, Given::Kind kind, const core::Basis& basis) const {
  if (kind == Given::Kind::basis_q) store_point(out, basis.xq, forms_.ladder);
  if (kind == Given::Kind::ladder_start)
    store_point(store_point(out, basis.xp, forms_.ladder), basis.xpq, forms_.ladder);
}

void BoundPlan::load_fixed(FixedBases& bases) {
  const core::Basis& riders = bases.riders();
  for (std::size_t i = 0; i < givens_.size(); ++i) {
    const auto [kind, index] = plan_.graph.givens[i];
    if (kind == Given::Kind::start_curve) {
      const auto [for_doubling, for_tripling] = normalised(bases.curve());
      store(store(givens_[i], for_doubling), for_tripling);
    } else if (kind == Given::Kind::rider) {
      store_point(givens_[i], std::array{riders.xp, riders.xq, riders.xpq}.at(index), forms_.chain);
    } else if (kind == Given::Kind::comb_start) {
      core::Comb& comb = bases.comb(plan_.graph.scalars[index]);
      comb.start_var(givens_[i], plan_.graph.scalars[index].shift);
      combs_[index] = &comb;
    } else if (kind == Given::Kind::base_start || kind == Given::Kind::base_constants) {
      const strategies::Parts parts = plan_.graph.scalars[index].basis;
      if (parts != 0) load_base_ladder(index, core::Fp(field_), real(bases.basis(parts).xp));
    } else {
      load_ladder_given(givens_[i], kind, bases.basis(plan_.graph.scalars[index].basis));
    }
  }
}

void BoundPlan::load_peer(const core::Curve<core::Fp2>& curve, const core::Basis& basis) {
  load_curve(curve);
  for (std::size_t i = 0; i < givens_.size(); ++i)
    load_ladder_given(givens_[i], plan_.graph.givens[i].kind, basis);
}

void BoundPlan::load_curve(const core::Curve<core::Fp2>& curve) {
  store(place_of({Given::Kind::peer_curve, 0}), curve);
}

void BoundPlan::load_point(Given given, const core::Fp2& x) { store_point(place_of(given), x, forms_.chain); }

void BoundPlan::load_base_ladder(int scalar, const core::Fp& a, const core::Fp& x) const {
  const core::Fp unit(field_, field_.one());
  const core::Curve<core::Fp> curve = curve_with(a, unit);
  unit.store(x.store(core::Fp(field_).store(unit.store(place_of({Given::Kind::base_start, scalar})))));
  (curve.a_plus * inverse(curve.c4)).store(x.store(place_of({Given::Kind::base_constants, scalar})));
}

void BoundPlan::load_ecdh(const core::Fp& a, const core::Fp& x) {
  load_base_ladder(static_cast<int>(plan_.graph.scalars.size()) - 1, a, x);
}

void BoundPlan::load_secret(const Party& party) {
  secret_ = &party.secret;
  for (std::size_t i = 0; i < combs_.size(); ++i) {
    const strategies::Scalar& scalar = plan_.graph.scalars[i];
    const core::SecretScalar& secret = scalar.basis == 0 ? party.ecdh_secret.value() : party.secret;
    if (combs_[i] == nullptr) secret.residue(ladder_bits_[i], scalar.ell, scalar.digits);
  }
}

/// Before its first bit a ladder is as after a 1.
Limb BoundPlan::ladder_bit(const Task& task, int bit) const {
  return bit < 0 ? 1 : (ladder_bits_[task.scalar][bit / 64] >> (bit % 64)) & 1;
}

core::Program::Call BoundPlan::prepare(std::size_t step, Limb* space) const {
  const Task& task = plan_.graph.tasks[step];
  Limb* const result = steps_[step].result;
  const core::Program::Arguments& inputs = steps_[step].inputs;
  Limb* const chosen = space;
  Limb* const scratch = chosen + chosen_limbs_;
  switch (task.op) {
    // A ladder holds R = P + [low bits]Q and R - [2^i]Q. A 1 adds [2^i]Q to the former, and a 0 subtracts
    // it from the latter; the other point is the difference. The one that changed is stored first.
    case Op::ladder_add: {
      const Limb swap = core::mask_of(ladder_bit(task, task.position) ^ ladder_bit(task, task.position - 1));
      Limb* const kept = result + point_limbs_;
      core::select(chosen, inputs[0] + point_limbs_, inputs[0], swap, point_limbs_);
      core::select(kept, inputs[0], inputs[0] + point_limbs_, swap, point_limbs_);
      if (ladder_curve_ != nullptr)
        std::copy_n(ladder_curve_, chosen_limbs_ - point_limbs_, chosen + point_limbs_);
      return {result, {chosen, inputs[1], kept}, scratch};
    }
    case Op::ladder_finish:
      core::select(forms_.ladder == forms_.chain ? result : chosen, inputs[0], inputs[0] + point_limbs_,
                   core::mask_of(ladder_bit(task, task.position - 1)), point_limbs_);
      return {result, {chosen}, scratch};
    // A ladder over Fp holds [n]P and [n + 1]P for the high bits n, the one that the last bit doubled first.
    case Op::base_ladder:
    case Op::base_kernel:
    case Op::base_affine: {
      const Limb wanted = task.position < 0 ? 0 : ladder_bit(task, task.position);
      const Limb swap = core::mask_of(wanted ^ ladder_bit(task, task.position + 1));
      const std::size_t half = field_.fp2_limbs();
      core::select(chosen, inputs[0] + half, inputs[0], swap, half);
      core::select(chosen + half, inputs[0], inputs[0] + half, swap, half);
      return {result, {chosen, inputs[1]}, scratch};
    }
    case Op::comb_add:
    case Op::comb_finish: {
      const core::Comb& comb = *combs_[task.scalar];
      comb.entry(chosen, task.position, plan_.graph.scalars[task.scalar].shift, *secret_);
      return {result, {inputs[0], chosen, comb.a_over_3()}, scratch};
    }
    default: return {result, inputs, scratch};
  }
}

/// The ladders over Fp stay out of the lanes.
void BoundPlan::finish(std::size_t step) const {
  if (plan_.graph.tasks[step].op != Op::base_kernel) return;
  Limb* const result = steps_[step].result;
  store(result, core::XPoint<core::Fp2>{{field_, result}, {field_, result + field_.fp2_limbs()}});
}

void BoundPlan::run_step(std::size_t step, int thread) const {
  const Task::Pack pack = plan_.graph.tasks[step].pack;
  if (pack == Task::Pack::first) return;
  std::array<core::Program::Call, 2> calls{prepare(step, scratch_[2 * thread])};
  if (pack == Task::Pack::second) calls[1] = prepare(steps_[step].partner, scratch_[2 * thread + 1]);
  steps_[step].program->run_together(std::span(calls).first(pack == Task::Pack::second ? 2 : 1));
  finish(step);
}

void BoundPlan::run_alone() const {
  for (std::size_t step = 0; step < steps_.size(); ++step) run_step(step, 0);
}

void BoundPlan::run_together(std::span<BoundPlan* const> copies) {
  if (copies.size() == 1) return copies[0]->run_alone();
  std::array<core::Program::Call, core::Program::max_together> calls{};
  for (std::size_t step = 0; step < copies[0]->steps_.size(); ++step) {
    for (std::size_t i = 0; i < copies.size(); ++i)
      calls.at(i) = copies[i]->prepare(step, copies[i]->scratch_[0]);
    copies[0]->steps_[step].program->run_together(std::span(calls).first(copies.size()));
    for (const BoundPlan* copy : copies) copy->finish(step);
  }
}

core::Fp2 BoundPlan::output_element(std::size_t index, int element) const {
  return element_from(field_, output(index), element);
}

core::XPoint<core::Fp2> BoundPlan::output_point(std::size_t index) const {
  const core::Fp2 first = output_element(index, 0);
  const core::Fp2 z = output_element(index, 1);
  if (forms_.chain == Form::edwards) return on_montgomery(core::YPoint<core::Fp2>{first, z});
  return {first, z};
}

core::Curve<core::Fp2> BoundPlan::output_curve(std::size_t index) const {
  return {output_element(index, 0), output_element(index, 1), output_element(index, 2)};
}

void BoundPlan::wipe() {
  if (Limb* const kernel = place_of({Given::Kind::kernel, 0}))
    core::wipe(kernel, point_limbs_ * sizeof(Limb));
  core::wipe(secret_memory_, (memory_.data() + memory_.size() - secret_memory_) * sizeof(Limb));
  core::wipe(ladder_bits_.data(), ladder_bits_.size() * sizeof(fp_asm::Limbs));
}

}  // namespace esidh::detail
