#include "bench/measure/operation_rig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "bench/predict/predictor.hpp"
#include "core/inversion.hpp"
#include "core/lanes.hpp"
#include "esidh/detail/builtin_costs.hpp"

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

OperationRig::OperationRig(const detail::Shape& shape, Backend backend)
    : operations_(shape, backend),
      doubling_(core::StepPrograms(operations_.field(), 2, shape.forms()).multiply) {
  const core::Field& field = operations_.field();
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
  if (field.lanes() != nullptr) {
    add_lane_operations();
  } else {
    add_field_operations();
  }
  add_curve_operations();
}

void OperationRig::price_last(const core::FieldCounts& counts) {
  list_.back().builtin_ns = static_cast<double>(detail::builtin_scalar_cost(operations_, counts)) / 1000;
  list_.back().limb_products =
      static_cast<double>(limb_products_of(operations_.field(), counts, core::Over::fp2));
}

void OperationRig::add_field_operations() {
  const fp_asm::Kernels& kernels = operations_.field().kernels();
  const core::Limb* const two_p = operations_.field().multiple(2);
  const auto add = [&](const std::string& name, fp_asm::Kernel kernel) {
    list_.push_back({name, [this, kernel, two_p, &kernels](std::size_t times) {
                       while (times-- > 0) kernel(result_.data(), a_.data(), b_.data(), two_p, kernels);
                     }});
  };
  for (const auto& [field, arithmetic] : {std::pair{"fp", kernels.fp}, std::pair{"fp2", kernels.fp2}}) {
    for (const auto& [name, kernel, counts] : {std::tuple{"add", arithmetic.add, core::FieldCounts{.add = 1}},
                                               {"sub", arithmetic.sub, {.add = 1}},
                                               {"reduce", arithmetic.reduce, {.reduce = 1}},
                                               {"mul", arithmetic.mul, {.mul = 1}},
                                               {"sqr", arithmetic.sqr, {.sqr = 1}}}) {
      add(fmt::format("{}_{}", field, name), kernel);
      if (field == std::string_view("fp2")) price_last(counts);
    }
  }
  // As many bare limb products as one fp2_mul has, with nothing added up: what the multiplier alone allows.
  list_.push_back(
      {"fp2_mul_limit", [this, products = detail::word_products(kernels.modulus).mul](std::size_t times) {
         multiply_limbs(a_[0], b_[0], times * products);
       }});
  add("fp_montgomery_reduce", kernels.montgomery_reduce);
  list_.back().limb_products = static_cast<double>(detail::word_products(kernels.modulus).reduction);
  add("fp_invert", core::invert_fp);
  add("fp2_invert", core::invert_fp2);
  price_last({.invert = 1});
}

void OperationRig::add_lane_operations() {
  const core::Field& field = operations_.field();
  const fp_asm::LaneKernels& kernels = field.lanes()->kernels();
  for (const auto& [name, kernel] : {std::pair{"fp2_add", kernels.linear.add},
                                     {"fp2_sub", kernels.linear.sub},
                                     {"fp2_reduce", kernels.linear.reduce}}) {
    list_.push_back({name, [this, call = kernel, &field](std::size_t times) {
                       while (times-- > 0)
                         call(result_.data(), a_.data(), b_.data(), field.multiple(0), field.kernels());
                     }});
  }
  for (int count = 1; count <= kernels.width; count *= 2) {
    const std::string together = count == 1 ? "" : fmt::format("_x{}", count);
    const std::vector<fp_asm::Operands> operands(count, {result_.data(), a_.data(), b_.data()});
    for (const auto& [name, kernel] :
         {std::pair{"mul", kernels.mul.at(count)}, {"sqr", kernels.sqr.at(count)}}) {
      list_.push_back({fmt::format("fp2_{}{}", name, together), [call = kernel, operands](std::size_t times) {
                         while (times-- > 0) call(operands.data());
                       }});
    }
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
    const bool is_comb = op == Op::comb_add || op == Op::comb_finish;
    if (op == Op::ladder_finish) counts_[operation_name(op, degree)] = program.counts();
    // A comb's formula is the same in every base; its look-up shows in the phases.
    if (op == Op::ladder_finish || op == Op::evaluate_packed || (is_comb && degree != 2)) continue;
    add(operation_name(op, is_comb ? 0 : degree), {&program});
    if (op == Op::codomain)
      add(fmt::format("isogeny_{}", degree), {&operations_.program(Op::construct, degree), &program});
  }
}

}  // namespace esidh::bench
