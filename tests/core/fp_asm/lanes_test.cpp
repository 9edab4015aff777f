#include <gtest/gtest.h>

#include <cfenv>
#include <deque>
#include <set>

#include "core/curves/formula_io.hpp"
#include "core/fp_asm/batch_layout.hpp"
#include "tests/core/fp_asm/lane_rig.hpp"

namespace esidh::core {
namespace {

using fp_asm::Formula;

bool runs_here(Backend backend) { return fp_asm::find_backend(backend)->runs_here(); }

/// Runs a formula, whose inputs are the elements of its first argument, in packs of every size and on a
/// batch. Its outputs must be within `result_bound`.
template <class Expected>
void check_formula(LaneRig& rig, const Formula& formula, Bound bound, Bound result_bound, Expected expected) {
  const WorkingForm& form = rig.field.form();
  const std::size_t size = form.limbs();
  const std::size_t result_limbs = formula.outputs.size() * size;
  const auto inputs = std::ranges::count(formula.instructions, Opcode::input, &Formula::Instruction::opcode);
  for (const int runs : std::set{1, 2, form.full_pack() - 1, form.full_pack(), form.width()}) {
    const bool is_batch = runs == form.width();
    const auto code = is_batch ? form.compile_batch(formula) : form.compile(std::vector(runs, &formula));
    for (int trial = 0; trial < 8; trial += runs) {
      std::vector<Stored> arguments(runs);
      std::deque<Buffer> results;
      std::vector<Numbers> numbers(runs);
      std::vector<fp_asm::Call> calls;
      Buffer scratch(code->scratch_limbs), batch_in(runs * inputs * size), batch_out(runs * result_limbs);
      for (int run = 0; run < runs; ++run) {
        for (int i = 0; i < inputs; ++i) {
          const Stored element = rig.extreme(bound, ((trial + run) / (i % 2 + 1) + i / 2) % 8);
          arguments[run].insert(arguments[run].end(), element.begin(), element.end());
          numbers[run].push_back(rig.number(element.data(), bound));
        }
        calls.push_back({results.emplace_back(result_limbs).data(), {arguments[run].data()}, scratch.data()});
        fp_asm::BatchItem{run, runs}.write(batch_in.data(), arguments[run].data(), arguments[run].size());
      }
      if (is_batch) calls = {{batch_out.data(), {batch_in.data()}, scratch.data()}};
      code->run(calls.data());
      for (int run = 0; run < runs; ++run) {
        if (is_batch) fp_asm::BatchItem{run, runs}.read(results[run].data(), batch_out.data(), result_limbs);
        const Numbers wanted = expected(numbers[run]);
        for (std::size_t i = 0; i < wanted.size(); ++i)
          ASSERT_EQ(rig.number(results[run].data() + i * size, result_bound), wanted[i])
              << rig.field.prime() << " in " << runs << " runs";
      }
    }
  }
}

Formula on_inputs(int inputs, const std::vector<Formula::Instruction>& instructions,
                  std::vector<int> outputs) {
  Formula formula{{}, std::move(outputs), invert_fp2};
  for (int i = 0; i < inputs; ++i) formula.instructions.push_back({Opcode::input, 0, i});
  formula.instructions.insert(formula.instructions.end(), instructions.begin(), instructions.end());
  return formula;
}

/// With the numbers of runs, these give every layout: full, part full, and with products and squares
/// together.
void check_products(LaneRig& rig) {
  const Bound bound = rig.largest(Opcode::mul);
  check_formula(rig, on_inputs(2, {{Opcode::mul, 0, 1}}, {2}), bound, rig.least(),
                [](const Numbers& x) { return Numbers{x[0] * x[1]}; });
  check_formula(rig, on_inputs(3, {{Opcode::mul, 0, 1}, {Opcode::sqr, 2, 2}}, {3, 4}), bound, rig.least(),
                [](const Numbers& x) { return Numbers{x[0] * x[1], square(x[2])}; });
  check_formula(rig,
                on_inputs(4,
                          {{Opcode::mul, 0, 1},
                           {Opcode::mul, 2, 3},
                           {Opcode::sqr, 0, 0},
                           {Opcode::sqr, 3, 3},
                           {Opcode::mul, 1, 2},
                           {Opcode::sqr, 1, 1}},
                          {4, 5, 6, 7, 8, 9}),
                bound, rig.least(), [](const Numbers& x) {
                  return Numbers{x[0] * x[1],  x[2] * x[3], square(x[0]),
                                 square(x[3]), x[1] * x[2], square(x[1])};
                });
}

void check_sums(LaneRig& rig) {
  check_formula(rig,
                on_inputs(2,
                          {{Opcode::add, 0, 1},
                           {Opcode::sub, 0, 1},
                           {Opcode::add, 0, 0},
                           {Opcode::reduce, 2, 2, 1},
                           {Opcode::reduce, 3, 3, 1},
                           {Opcode::reduce, 4, 4, 1},
                           {Opcode::invert, 4, 4}},
                          {5, 6, 7, 8}),
                rig.largest(Opcode::add), rig.least(), [](const Numbers& x) {
                  return Numbers{x[0] + x[1], x[0] - x[1], x[0] + x[0], inverse(x[0] + x[0])};
                });
}

/// On IFMA, the products of a batch share their reductions here. The last one is read twice, and must not.
void check_sums_of_products(LaneRig& rig) {
  const Bound each = rig.field.form().admit(Opcode::mul, 1, 1).value().result;
  for (const Opcode sum : {Opcode::add, Opcode::sub}) {
    const Formula formula = on_inputs(4,
                                      {{Opcode::mul, 0, 1},
                                       {Opcode::mul, 2, 3},
                                       {sum, 4, 5},
                                       {Opcode::mul, 0, 2},
                                       {Opcode::mul, 1, 3},
                                       {Opcode::sub, 8, 7}},
                                      {6, 9, 8});
    check_formula(rig, formula, rig.largest(Opcode::mul), 2 * each, [&](const Numbers& x) {
      return Numbers{sum == Opcode::add ? x[0] * x[1] + x[2] * x[3] : x[0] * x[1] - x[2] * x[3],
                     x[1] * x[3] - x[0] * x[2], x[1] * x[3]};
    });
  }
}

void check_prime(const mpz_class& p) {
  for (const Backend backend : {Backend::avx2, Backend::ifma, Backend::ifma256}) {
    if (!runs_here(backend)) continue;
    SCOPED_TRACE(fp_asm::find_backend(backend)->name);
    LaneRig rig(p, backend);
    check_products(rig);
    check_sums(rig);
    check_sums_of_products(rig);
  }
}

class LaneFormulas : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!runs_here(Backend::avx2)) GTEST_SKIP() << "this CPU lacks AVX2 or FMA";
  }
};

// The primes have no zero digit, one, or half of them zero.
TEST_P(LaneFormulas, ComputeLikeGmpAtTheEdgeOfTheirBounds) {
  for (const int twos : {2, 53, 32 * GetParam()}) {
    for (const int headroom : {1, 1 << 20}) {
      // Long primes are slow to find, so their shapes take turns.
      if (GetParam() > 13 && (headroom == 1) == ((GetParam() + twos) % 2 == 0)) continue;
      if (twos + 35 < 64 * GetParam()) check_prime(tightest_prime(GetParam(), headroom, two_to(twos)));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Limbs, LaneFormulas, ::testing::Range(1, 25));

// On ifma these have the least and the most room above them, and so the extremes of the estimate of a value.
TEST_F(LaneFormulas, ComputeLikeGmpWhereTheDigitsAreFullestAndEmptiest) {
  for (const int p : {7, 431}) check_prime(p);
  for (const int digits : {2, 3, 5, 10}) {
    for (const int room : {162, 161}) check_prime(tightest_prime(digits, room * two_to(12 * digits), 4));
  }
}

// These fill the fewest and the most digits that take Karatsuba's products, with each kind of reduction.
TEST_F(LaneFormulas, ComputeLikeGmpOnKaratsubasDigits) {
  for (const auto& [digits, twos] : {std::pair{11, 2}, {11, 51}, {12, 260}, {19, 153}, {26, 2}}) {
    const mpz_class p = tightest_prime(digits, 162 * two_to(13 * digits), two_to(twos));
    const fp_asm::lanes::Digits chosen = fp_asm::ifma::digits_for(p);
    ASSERT_TRUE(fp_asm::ifma::takes_karatsuba(chosen) && chosen.count == digits) << p;
    check_prime(p);
  }
}

/// The premises P1 to P3 of the argument in avx2/digits.hpp, which hold for any odd number. Choosing by P5
/// alone would break P3 at six digits of 48 bits and at twelve of 47.
TEST(LaneDigits, MeetThePremisesOfExactnessAtEverySize) {
  Dice dice;
  for (int bits = 9; bits <= max_prime_bits; bits += bits < 1536 ? 1 : 10) {
    for (const int twos : {2, std::min(50, bits - 2), bits / 2}) {
      const mpz_class p =
          ((two_to(bits - twos - 1) + dice.below(two_to(bits - twos - 1))) | 1) * two_to(twos) - 1;
      const auto [r, n, z, m_plus_1] = fp_asm::avx2::digits_for(p);
      mpz_class m = -1;
      for (int j = 0; j < n; ++j) {
        ASSERT_LE(std::abs(m_plus_1[j]), j < z ? 0 : std::int64_t{1} << (r - 1)) << p;
        m += mpz_class(m_plus_1[j]) << (r * j);
      }
      ASSERT_TRUE(m % p == 0 && z >= 1 && r >= 30 && r <= 49 && n <= 139) << p;
      ASSERT_TRUE(two_to(7) * m <= two_to(r * n) && two_to(r * n) < two_to(r + 8) * m) << p;
      ASSERT_LE((3 * n - z) * two_to(r - 1), two_to(51)) << p;
    }
  }
}

TEST(LanePrograms, KeepTheirAnswersAndTheCallersRoundingMode) {
  if (!runs_here(Backend::avx2)) GTEST_SKIP() << "this CPU lacks AVX2 or FMA";
  LaneRig rig(tightest_prime(12, 8, two_to(388)), Backend::avx2);
  const Program program = compile(rig.field, [](Arguments in) {
    const Symbol a = in.a.element();
    const Symbol b = in.b.element();
    return Symbols{square(twice(twice(twice(twice(a)))) - b) * inverse(a + b) + a * b};
  });
  const Stored a = rig.extreme(rig.least(), 0), b = rig.extreme(rig.least(), 7);
  const Number x = rig.number(a.data(), rig.least()), y = rig.number(b.data(), rig.least());
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO}) {
    Stored out(a.size()), scratch(program.scratch_limbs());
    std::fesetround(mode);
    program.run(out.data(), {a.data(), b.data()}, scratch.data());
    const volatile double tiny = 1e-30;
    const volatile double above_one = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(above_one > 1, mode == FE_UPWARD);
    EXPECT_EQ(rig.number(out.data(), rig.least()), square(16 * x - y) / (x + y) + x * y);
  }
}

}  // namespace
}  // namespace esidh::core
