#include "bench/measure/operation_rig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "bench/predict/predictor.hpp"
#include "core/curves/code_pages.hpp"
#include "core/field/inversion.hpp"
#include "engine/operations/builtin_costs.hpp"

namespace esidh::bench {
namespace {

using strategies::Op;

void multiply_limbs(core::Limb a, core::Limb b, std::size_t count) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < count; ++i) {
    asm volatile("" : "+r"(a));
    const core::WideLimb product = core::WideLimb{a} * b;
    asm volatile("" : : "r"(static_cast<core::Limb>(product)), "r"(static_cast<core::Limb>(product >> 64)));
  }
}

}  // namespace

OperationRig::OperationRig(const protocol::Setting& setting, Backend backend)
    : operations_(setting, backend),
      doubling_(core::StepPrograms(operations_.field(), 2, operations_.forms()).multiply) {
  const core::Field& field = operations_.field();
  core::settle_code(field);
  std::size_t limbs = 0;
  for (const auto& [key, program] : operations_.programs()) {
    limbs = std::max({limbs, program.result_limbs(), program.scratch_limbs()});
  }
  gmp_randclass random(gmp_randinit_default);
  for (std::vector<core::Limb>* buffer : {&a_, &b_, &c_, &result_, &scratch_}) {
    buffer->resize(2 * limbs + field.working_limbs());
    for (std::size_t at = 0; at < limbs; at += field.working_limbs())
      store(&(*buffer)[at],
            fp2_var(field, {random.get_z_range(field.prime()), random.get_z_range(field.prime())}));
  }
  if (field.form().in_lanes()) {
    add_lane_operations();
  } else {
    add_field_operations();
  }
  add_curve_operations();
}

void OperationRig::price_last(const core::FieldCounts& counts) {
  list_.back().builtin_ns =
      static_cast<double>(engine::builtin_scalar_cost(operations_.field(), counts)) / 1000;
  list_.back().limb_products =
      static_cast<double>(limb_products_of(operations_.field(), counts, core::Over::fp2));
}

void OperationRig::add_field_operations() {
  const fp_asm::Routines& routines = operations_.field().routines();
  const core::Limb* const two_p = operations_.field().multiple(2);
  const auto add = [&](const std::string& name, fp_asm::Routine routine) {
    list_.push_back({name, [this, routine, two_p, &routines](std::size_t times) {
                       while (times-- > 0) routine(result_.data(), a_.data(), b_.data(), two_p, routines);
                     }});
  };
  for (const auto& [field, arithmetic] : {std::pair{"fp", routines.fp}, std::pair{"fp2", routines.fp2}}) {
    for (const auto& [name, routine, counts] :
         {std::tuple{"add", arithmetic.add, core::FieldCounts{.add = 1}},
          {"sub", arithmetic.sub, {.add = 1}},
          {"reduce", arithmetic.reduce, {.reduce = 1}},
          {"mul", arithmetic.mul, {.mul = 1}},
          {"sqr", arithmetic.sqr, {.sqr = 1}}}) {
      add(fmt::format("{}_{}", field, name), routine);
      if (field == std::string_view("fp2")) price_last(counts);
    }
  }
  // As many bare limb products as one fp2_mul has, with nothing added up: what the multiplier alone allows.
  list_.push_back(
      {"fp2_mul_limit", [this, products = fp_asm::limb_products(routines.modulus).mul](std::size_t times) {
         multiply_limbs(a_[0], b_[0], times * products);
       }});
  add("fp_montgomery_reduce", routines.montgomery_reduce);
  list_.back().limb_products = static_cast<double>(fp_asm::limb_products(routines.modulus).reduction);
  add("fp_invert", core::invert_fp);
  add("fp2_invert", core::invert_fp2);
  price_last({.invert = 1});
}

/// Each is a formula of its own, and so includes reading its operands and writing its result.
void OperationRig::add_lane_operations() {
  using fp_asm::Opcode;
  const core::WorkingForm& form = operations_.field().form();
  const auto add = [&](const std::string& name, Opcode opcode, int count) {
    // A formula has two products, as those of a curve do, and more runs of it make a pack.
    const int each = std::min(count, 2);
    fp_asm::Formula formula{{{Opcode::input, 0, 0}, {Opcode::input, 1, 0}}, {}};
    for (int i = 0; i < each; ++i) {
      formula.instructions.push_back(
          {opcode, i, opcode == Opcode::sqr || opcode == Opcode::reduce ? i : 1 - i, 1});
      formula.outputs.push_back(2 + i);
    }
    const auto code = form.compile(std::vector<const fp_asm::Formula*>(count / each, &formula));
    const auto scratch = std::make_shared<std::vector<core::Limb>>(code->scratch_limbs);
    const std::vector calls(count / each,
                            fp_asm::Call{result_.data(), {a_.data(), b_.data()}, scratch->data()});
    list_.push_back({name, [code, scratch, calls](std::size_t times) {
                       while (times-- > 0) code->run(calls.data());
                     }});
  };
  add("fp2_add", Opcode::add, 1);
  add("fp2_sub", Opcode::sub, 1);
  add("fp2_reduce", Opcode::reduce, 1);
  for (int count = 1; count <= form.width(); count *= 2) {
    const std::string together = count == 1 ? "" : fmt::format("_x{}", count);
    add("fp2_mul" + together, Opcode::mul, count);
    add("fp2_sqr" + together, Opcode::sqr, count);
  }
  for (int count = 4; count <= form.width(); count *= 2) {
    list_.push_back({fmt::format("fp2_mul_x{}_limit", count),
                     [&form, count](std::size_t times) { form.run_bare_products(times, count); }});
  }
}

void OperationRig::add_curve_operations() {
  const auto add = [&](const std::string& name, const std::vector<const core::Program*>& programs) {
    for (const core::Program* program : programs) counts_[name] += program->counts();
    list_.push_back({name, [this, programs](std::size_t times) {
                       while (times-- > 0) {
                         for (const core::Program* program : programs) {
                           program->run(result_.data(), {a_.data(), b_.data(), c_.data()}, scratch_.data());
                         }
                       }
                     }});
    if (programs[0]->over() == core::Over::fp2 && !programs[0]->in_lanes()) price_last(counts_[name]);
  };
  if (!operations_.programs().contains({Op::multiply, 2})) add("multiply_2", {&doubling_});
  for (const auto& [key, program] : operations_.programs()) {
    const auto [op, degree] = key;
    const engine::OperationRecord& record = engine::record_of(op);
    const bool is_comb = record.choice == engine::Choice::comb_entry;
    if (op == Op::ladder_finish) counts_[engine::operation_name(op, degree)] = program.counts();
    // A comb's formula is the same in every base; its look-up shows in the phases.
    if (op == Op::ladder_finish || record.is_packed || (is_comb && degree != 2)) continue;
    add(engine::operation_name(op, is_comb ? 0 : degree), {&program});
    if (op == Op::codomain)
      add(fmt::format("isogeny_{}", degree), {&operations_.program(Op::construct, degree), &program});
  }
}

}  // namespace esidh::bench
