#include "core/compiler/tracer.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <deque>

#include "tests/core/support.hpp"

namespace esidh::core {
namespace {

constexpr int formula_inputs = 6;

/// Appends a value for each node. A node's digits choose the operation and two recent values.
template <class F>
void evaluate_formula(const std::vector<unsigned>& nodes, std::vector<F>& values) {
  for (const unsigned node : nodes) {
    const F a = values[values.size() - 1 - (node >> 4) % 3];
    const F b = values[values.size() - 1 - (node >> 8) % (node >> 16 & 1 ? values.size() : 3)];
    const unsigned kind = node % 16;
    if (kind < 10) {
      values.push_back(kind < 6 ? a + b : a - b);
    } else {
      values.push_back(kind < 13 ? a * b : kind < 15 ? square(a) : inverse(a));
    }
  }
}

/// The last value, and any others that the nodes name: inputs and repeats too.
template <class F>
std::vector<F> formula_results(const std::vector<unsigned>& nodes, std::vector<F> values) {
  evaluate_formula(nodes, values);
  std::vector<F> results{values.back()};
  for (const unsigned node : nodes) {
    if ((node >> 17) % 4 == 0) results.push_back(values[(node >> 19) % values.size()]);
  }
  return results;
}

bool compiles_correctly(const Field& field, const std::vector<unsigned>& nodes, Dice& dice) {
  Tracer tracer(field);
  std::vector<Symbol> inputs(formula_inputs);
  for (int i = 0; i < formula_inputs; ++i) inputs[i] = tracer.input(i / 2, i % 2);
  const Program program = tracer.compile(formula_results(nodes, inputs));
  const mpz_class top = largest_below(field, Bounds::at_rest);
  for (int trial = 0; trial < 3; ++trial) {
    std::vector<Integers> arguments(Program::max_arguments);
    Integers all;
    for (int i = 0; i < 2 * formula_inputs; ++i) {
      all.push_back(trial == 0 ? top : trial == 1 ? top * dice.roll(2) : edge_integer(field, top, dice));
      arguments[i / 4].push_back(all.back());
    }
    if (run_raw(field, program, arguments) != formula_results(nodes, numbers_of(field, all))) return false;
  }
  return true;
}

TEST(Tracer, CompilesRandomFormulasThatAgreeWithGmpWhateverTheSpareBits) {
  std::deque<Field> fields;
  for (const int headroom : {4, 5, 6, 7, 8, 11, 16, 32, 64, 128, 255, 256, 300, 1 << 10, 1 << 14, 1 << 30}) {
    for (const Backend backend : backends()) {
      fields.emplace_back(tightest_prime(2, headroom, two_to(headroom % 2 == 0 ? 64 : 2)), backend);
    }
  }
  setenv("RC_PARAMS", "seed=1 max_success=100 max_size=60", /*overwrite=*/0);
  EXPECT_TRUE(rc::check([&] {
    const auto nodes = *rc::gen::container<std::vector<unsigned>>(
        rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<unsigned>()));
    Dice dice;
    for (const Field& field : fields) {
      if (!compiles_correctly(field, nodes, dice)) RC_FAIL("wrong modulo " + field.prime().get_str());
    }
  }));
}

TEST(Tracer, LeavesOutRepeatedAndUnusedNodesAndProductsWithOne) {
  const Field field(431, fp_asm::scalar_backend());
  Tracer tracer(field);
  const Symbol a = tracer.input(0, 0);
  const Symbol b = tracer.input(0, 1);
  const Symbol unit = tracer.unit_input(1, 0);
  inverse(square(a));
  const Program program = tracer.compile({(a + b) * unit * (unit * (a + b))});
  EXPECT_EQ(program.counts(), (FieldCounts{.mul = 1, .add = 1}));
  // (3 + 4i)^2.
  EXPECT_EQ(run(field, program, {{{431, 1, 1}, {431, 2, 3}}, {{431, 1}}}), (Numbers{{431, -7, 24}}));
}

}  // namespace
}  // namespace esidh::core
