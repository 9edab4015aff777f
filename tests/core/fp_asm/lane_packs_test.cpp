// Whatever shares the lanes must not see its neighbours. The expected values are GMP's.

#include <gtest/gtest.h>

#include <deque>
#include <random>

#include "core/compiler/tracer.hpp"
#include "core/fp_asm/batch_layout.hpp"
#include "tests/core/fp_asm/lane_rig.hpp"

namespace esidh::core {
namespace {

constexpr int elements_in_argument = 4;
constexpr int element_count = Program::max_arguments * elements_in_argument;

/// A formula whose operands lie anywhere, so that its passes run out of registers for masks and orders.
template <class F>
std::vector<F> scattered_formula(unsigned seed, std::vector<F> values) {
  std::minstd_rand random(seed);
  const auto any = [&] { return values[random() % values.size()]; };
  for (unsigned left = 4 + random() % 60; left > 0; --left) {
    const unsigned kind = random() % 32;
    const F a = any();
    const F b = any();
    values.push_back(kind < 9    ? a + b
                     : kind < 16 ? a - b
                     : kind < 26 ? a * b
                     : kind < 31 ? square(a)
                                 : inverse(a));
  }
  return {values.begin() + element_count - 1, values.end()};
}

/// One call of such a formula, on random elements or on zeros.
struct Member {
  Member(LaneRig& rig, unsigned seed, bool on_zeros) {
    Numbers numbers;
    for (int i = 0; i < element_count; ++i) {
      const Stored element = on_zeros ? Stored(rig.field.working_limbs()) : rig.extreme(rig.least(), 7);
      inputs.insert(inputs.end(), element.begin(), element.end());
      numbers.push_back(rig.number(element.data(), rig.least()));
    }
    wanted = scattered_formula(seed, numbers);
    result.resize(rig.field.working_limbs(wanted.size()));
  }

  [[nodiscard]] bool is_right(const LaneRig& rig) const {
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      if (rig.number(&result[rig.field.working_limbs(i)], rig.least()) != wanted[i]) return false;
    }
    return true;
  }

  Stored inputs;
  Stored result;
  Numbers wanted;
};

Program::Call call_on(Stored& result, const Stored& inputs, Limb* scratch) {
  const std::size_t size = inputs.size() / Program::max_arguments;
  return {result.data(), {inputs.data(), &inputs[size], &inputs[2 * size]}, scratch};
}

class SharedLanes : public ::testing::TestWithParam<Backend> {
 protected:
  void SetUp() override {
    const fp_asm::BackendRecord& record = *fp_asm::find_backend(GetParam());
    if (!record.runs_here()) GTEST_SKIP() << "this CPU lacks " << record.needs;
    // The second prime has the least room that ifma allows, and so many sums to lower.
    rigs_.emplace_back(tightest_prime(7, 8, two_to(216)), GetParam());
    rigs_.emplace_back(tightest_prime(3, 162 * two_to(36), 4), GetParam());
  }

  static Program compiled(const Field& field, unsigned seed) {
    Tracer tracer(field);
    std::vector<Symbol> inputs(element_count);
    for (int i = 0; i < element_count; ++i)
      inputs[i] = tracer.input(i / elements_in_argument, i % elements_in_argument);
    return tracer.compile(scattered_formula(seed, inputs));
  }

  std::deque<LaneRig> rigs_;
};

TEST_P(SharedLanes, GiveAHostAndItsGuestsTheirOwnResults) {
  for (unsigned seed = 1; seed <= 60; ++seed) {
    LaneRig& rig = rigs_[seed % 2];
    const Program host = compiled(rig.field, seed);
    const Program guest = compiled(rig.field, seed + 1000);
    std::vector<const Program*> programs(1 + seed / 2 % (rig.field.form().full_pack() + 1), &guest);
    programs[0] = &host;
    const Program::Code code = Program::pack_of(programs);
    Buffer scratch(code->scratch_limbs);
    std::deque<Member> members;
    std::vector<Program::Call> calls;
    for (const Program* program : programs) {
      Member& member = members.emplace_back(rig, program == &host ? seed : seed + 1000, false);
      calls.push_back(call_on(member.result, member.inputs, scratch.data()));
    }
    code->run(calls.data());
    for (const Member& member : members) ASSERT_TRUE(member.is_right(rig)) << seed;
  }
}

// The items share each inversion, where a zero could spoil them all.
TEST_P(SharedLanes, GiveEachItemOfABatchItsOwnResultsBesideZeros) {
  for (unsigned seed = 1; seed <= 24; ++seed) {
    LaneRig& rig = rigs_[seed % 2];
    const int items = rig.field.batch_items();
    const Program program = compiled(rig.field, seed);
    Stored inputs(items * rig.field.working_limbs(element_count));
    Stored results(items * program.result_limbs());
    Buffer scratch(program.batch_code()->scratch_limbs);
    std::deque<Member> members;
    for (int index = 0; index < items; ++index) {
      const Member& member = members.emplace_back(rig, seed, (index + seed) % 3 == 0);
      fp_asm::BatchItem{index, items}.write(inputs.data(), member.inputs.data(), member.inputs.size());
    }
    const Program::Call call = call_on(results, inputs, scratch.data());
    program.batch_code()->run(&call);
    for (int index = 0; Member & member : members) {
      fp_asm::BatchItem{index++, items}.read(member.result.data(), results.data(), member.result.size());
      ASSERT_TRUE(member.is_right(rig)) << seed;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Backends, SharedLanes,
                         ::testing::Values(Backend::avx2, Backend::ifma, Backend::ifma256),
                         [](const auto& each) {
                           return std::string(fp_asm::find_backend(each.param)->name);
                         });

}  // namespace
}  // namespace esidh::core
