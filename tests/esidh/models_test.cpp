// The Edwards models give the bytes of the Montgomery model.

#include "tests/core/reference.hpp"
#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

constexpr std::array edwards_models{Model::edwards, Model::edwards_montgomery_ladder, Model::hybrid};

Options in_model(Model model, Options options) {
  options.model = model;
  return options;
}

/// Every model, variant and schedule. They share out the teams and the back ends.
void expect_in_every_model(const Parameters& parameters, const Answers& answers, bool portable_too) {
  int turn = 0;
  for (const Variant variant : parameters.variants()) {
    for (const Schedule schedule : {Schedule::graph, Schedule::per_curve}) {
      for (const Model model : edwards_models) {
        ++turn;
        const int threads = turn % 2 == 0 ? 1 : 2 + turn / 6;
        const Backend backend = portable_too && turn % 5 == 0 ? Backend::portable : Backend::automatic;
        Context context(parameters, in_model(model, team_of(threads, variant, schedule, backend)));
        EXPECT_EQ(context.options().model, model);
        EXPECT_TRUE(reproduces(context, answers, threads)) << to_string(model);
      }
    }
  }
}

TEST(Models, MatchTheKnownAnswers) {
  // Between them: even and odd powers of 2, one and two primes for Bob, many and few spare bits.
  for (const char* set : {"p434", "p610", "p751", "p443", "p765"}) {
    SCOPED_TRACE(set);
    Answers answers = builtin_answers(set);
    answers.keys = {answers.keys.end() - 2, answers.keys.end()};
    answers.agreements = {{0, 1, answers.agreements.back().shared}};
    expect_in_every_model(Parameters::load(set), answers, false);
  }
}

TEST(Models, MatchPariOnPrimesThatAreNotBuiltIn) {
  for (const std::string& set : names_in("params/sets")) {
    SCOPED_TRACE(set);
    // A model does not see the limbs, and these sets differ from the others in little else.
    if (set.starts_with("bits_") ||
        (!is_long_run() && (set.find("limb") != set.npos || set.starts_with("spare"))))
      continue;
    const Parameters parameters = Parameters::load(data_path("params/sets/" + set + ".json").string());
    if (set == "bob_large" || set == "twist_bob" || set == "twist_alice_even") {
      EXPECT_TRUE(fails_with(Error::Kind::bad_input, "Edwards formulas have primes up to 127",
                             [&] { Context(parameters, {.model = Model::hybrid}); }));
      continue;
    }
    const auto file = read_json(data_path("params/answers/" + set + ".json"));
    // PARI fixes the shared secrets. The keys are the Montgomery model's, which oracle_test.cpp checks.
    Context montgomery(parameters, team_of(1));
    Answers answers;
    for (const Role role : {Role::alice, Role::bob}) {
      for (const auto& text : file.at(std::string(to_string(role)) + "_secrets")) {
        const Bytes secret = to_bytes(integer_of(text));
        answers.keys.push_back({role, secret, montgomery.keygen(role, Secret(secret))});
      }
    }
    const auto& shared = file.at("shared");
    for (std::size_t a = 0; a < shared.size(); ++a) {
      const std::size_t b = (a + 1) % shared[a].size();
      answers.agreements.push_back({a, shared.size() + b, from_hex(shared[a][b])});
    }
    expect_in_every_model(parameters, answers, true);
  }
}

TEST(Models, GiveVelusCurveAndMontgomerysPointsInAChain) {
  const mpz_class step = mpz_class(32 * 9 * 5 * 7 * 127) << 64;
  mpz_class p = step - 1;
  while (mpz_probab_prime_p(p.get_mpz_t(), 25) == 0) p += step;
  const std::size_t size = (mpz_sizeinbase(p.get_mpz_t(), 2) + 7) / 8;
  const auto encoded = [&](const reference::Number& x) {
    Bytes bytes = to_bytes(x.re, size);
    for (const std::uint8_t byte : to_bytes(x.im, size)) bytes.push_back(byte);
    return bytes;
  };
  const auto part = [&](const Bytes& bytes, std::size_t index) {
    mpz_class value;
    mpz_import(value.get_mpz_t(), size, -1, 1, 0, 0, &bytes.at(index * size));
    return value;
  };
  const reference::Curve curve = reference::Curve::supersingular(p);
  const Bytes a = encoded(curve.a);
  reference::Dice dice;
  int moved_origins = 0;
  for (const int degree : {2, 3, 4, 8, 32, 127, 5 * 7, 4 * 5, 8 * 9 * 5}) {
    IsogenyChain montgomery(p.get_str(), std::to_string(degree), 4, team_of(1));
    for (const Model model : edwards_models) {
      SCOPED_TRACE(::testing::Message() << degree << " in " << to_string(model));
      IsogenyChain chain(p.get_str(), std::to_string(degree), 4, in_model(model, team_of(1 + degree % 2)));
      const reference::Point kernel = curve.point_of_order(degree, dice);
      // At x = 1 and x = -1, y is 0 and infinite.
      const std::vector points{encoded(curve.random_point(dice)->x), encoded(kernel->x), encoded({p, 1}),
                               encoded({p, p - 1})};
      const auto image = chain.compute_var(a, points[1], points);
      const auto expected = montgomery.compute_var(a, points[1], points);
      const reference::Curve codomain{{p, part(image.curve_a, 0), part(image.curve_a, 1)}};
      EXPECT_EQ(codomain.j(), reference::Velu(curve, kernel).codomain_j());
      EXPECT_EQ(image.curve_a, expected.curve_a);
      EXPECT_EQ(image.points, expected.points);
      moved_origins += image.changed_model ? 1 : 0;
      const int other = degree == 7 * 5 ? 7 : 7 * degree;
      EXPECT_THROW(chain.compute_var(a, encoded(curve.point_of_order(other, dice)->x), points), Error);
    }
  }
  EXPECT_GT(moved_origins, 0) << "kernels that hold (0, 0) were not tried";
}

TEST(Models, AreChosenByNameAndAnUnknownOneIsRefused) {
  EXPECT_EQ(Options::parse("model=edwards").model, Model::edwards);
  EXPECT_EQ(Options::parse("model=edwards-montgomery-ladder").model, Model::edwards_montgomery_ladder);
  EXPECT_EQ(Options::parse("model=hybrid").model, Model::hybrid);
  EXPECT_TRUE(fails_with(Error::Kind::bad_input, "unknown model",
                         [] { IsogenyChain("431", "4", 0, in_model(static_cast<Model>(4), team_of(1))); }));
}

}  // namespace
}  // namespace esidh::test
