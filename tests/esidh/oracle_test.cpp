// Primes that are not built in, against the answers of tests/params/oracle.gp.

#include "tests/esidh/support.hpp"

namespace esidh::test {
namespace {

/// A Gaussian integer, read modulo p only at the end.
struct Gaussian {
  mpz_class re;
  mpz_class im = 0;

  Gaussian operator+(const Gaussian& b) const { return {re + b.re, im + b.im}; }
  Gaussian operator-(const Gaussian& b) const { return {re - b.re, im - b.im}; }
  Gaussian operator*(const Gaussian& b) const { return {re * b.re - im * b.im, re * b.im + im * b.re}; }

  [[nodiscard]] bool is_zero_modulo(const mpz_class& p) const { return re % p == 0 && im % p == 0; }
};

Gaussian element_at(const Bytes& bytes, std::size_t index, std::size_t part_size) {
  Gaussian element;
  mpz_import(element.re.get_mpz_t(), part_size, -1, 1, 0, 0, &bytes.at(2 * index * part_size));
  mpz_import(element.im.get_mpz_t(), part_size, -1, 1, 0, 0, &bytes.at((2 * index + 1) * part_size));
  return element;
}

/// Whether x(P), x(Q), x(P-Q) lie on a Montgomery curve with this j-invariant, 256(A^2-3)^3 / (A^2-4).
bool has_j_invariant(const Bytes& key, const Bytes& encoded_j, const mpz_class& p) {
  const std::size_t size = encoded_j.size() / 2;
  if (key.size() != 6 * size) return false;
  const Gaussian x = element_at(key, 0, size), y = element_at(key, 1, size), z = element_at(key, 2, size);
  const Gaussian root = Gaussian{1} - x * y - x * z - y * z;
  const Gaussian c = Gaussian{4} * x * y * z;
  const Gaussian a = root * root - c * (x + y + z);  // A = a / c
  const Gaussian cubed = a * a - Gaussian{3} * c * c;
  const Gaussian numerator = Gaussian{256} * cubed * cubed * cubed;
  const Gaussian denominator = c * c * c * c * (a * a - Gaussian{4} * c * c);
  return !denominator.is_zero_modulo(p) &&
         (numerator - denominator * element_at(encoded_j, 0, size)).is_zero_modulo(p);
}

class Oracle : public ::testing::TestWithParam<std::string> {
 protected:
  /// The oracle's curves are other models than the library's, so it fixes only each key's j-invariant.
  /// The keys that pass that check here are the bytes that every other context must give.
  void SetUp() override {
    const auto file = read_json(data_path("params/answers/" + GetParam() + ".json"));
    Context context(parameters_, team_of(1, Variant::automatic, Schedule::per_curve, Backend::portable));
    for (const Role role : {Role::alice, Role::bob}) {
      const std::string owner(to_string(role));
      for (std::size_t i = 0; i < file.at(owner + "_secrets").size(); ++i) {
        const Bytes secret = to_bytes(integer_of(file.at(owner + "_secrets").at(i)));
        const Bytes key = context.keygen(role, Secret(secret));
        ASSERT_TRUE(has_j_invariant(key, from_hex(file.at(owner + "_j").at(i)), integer_of(file.at("p"))))
            << owner << "'s secret " << file.at(owner + "_secrets").at(i);
        answers_.keys.push_back({role, secret, key});
      }
    }
    const auto& shared = file.at("shared");
    for (std::size_t a = 0; a < shared.size(); ++a) {
      for (std::size_t b = 0; b < shared[a].size(); ++b) {
        answers_.agreements.push_back({a, shared.size() + b, from_hex(shared[a][b])});
      }
    }
  }

  void expect_every_protocol(int threads, Backend backend) {
    ASSERT_FALSE(parameters_.variants().empty());
    // In a quick run, the sets, variants, teams and back ends take the schedules in turn.
    constexpr std::array schedules{Schedule::graph, Schedule::per_curve, Schedule::fork_join};
    std::size_t turn = GetParam().size() + threads + static_cast<std::size_t>(backend);
    for (const Variant variant : parameters_.variants()) {
      for (std::size_t tried = 0; tried < (is_long_run() ? schedules.size() : 1); ++tried) {
        Context context(parameters_,
                        team_of(threads, variant, schedules.at(++turn % schedules.size()), backend));
        EXPECT_TRUE(reproduces(context, answers_, threads));
      }
    }
  }

  Parameters parameters_ = Parameters::load(data_path("params/sets/" + GetParam() + ".json").string());
  Answers answers_;
};

TEST_P(Oracle, AgreesOnPortable) {
  expect_every_protocol(1, Backend::portable);
  Context context(parameters_, team_of(2, Variant::automatic, Schedule::graph, Backend::portable));
  EXPECT_TRUE(reproduces(context, answers_, 2));
}

TEST_P(Oracle, AgreesOnAdx) {
  if (!cpu_runs(Backend::adx)) GTEST_SKIP() << "/proc/cpuinfo does not list adx and bmi2";
  expect_every_protocol(1, Backend::adx);
}

TEST_P(Oracle, AgreesInLanes) {
  if (!cpu_runs(Backend::avx2)) GTEST_SKIP() << "/proc/cpuinfo does not list avx2 and fma";
  expect_every_protocol(1, Backend::avx2);
  Context context(parameters_, team_of(2, Variant::automatic, Schedule::graph, Backend::avx2));
  for (const KnownKey& key : answers_.keys) EXPECT_NO_THROW(context.validate(key.owner, key.public_key));
}

TEST_P(Oracle, AgreesOnIfma) {
  if (!cpu_runs(Backend::ifma)) GTEST_SKIP() << "/proc/cpuinfo does not list avx512ifma and avx512vl";
  if (parameters_.prime_bits() <= 1536) return expect_every_protocol(1, Backend::ifma);
  EXPECT_TRUE(fails_with(Error::Kind::bad_input, "ifma takes primes of up to 1536 bits",
                         [&] { expect_every_protocol(1, Backend::ifma); }));
}

TEST_P(Oracle, AgreesWithTeamsOfTwoToEight) {
  for (const int threads : team_sizes(GetParam().size())) expect_every_protocol(threads, Backend::automatic);
}

TEST_P(Oracle, HasOnlyValidKeys) {
  Context context(parameters_, team_of(1));
  for (const KnownKey& key : answers_.keys) EXPECT_NO_THROW(context.validate(key.owner, key.public_key));
}

/// The longest prime takes half a minute, so a quick run has it only in the test below.
std::vector<std::string> oracle_sets() {
  std::vector<std::string> names = names_in("params/sets");
  if (!is_long_run()) std::erase(names, "bits_4096");
  return names;
}

TEST(LongestPrime, AgreesWithPariOnEachBackEnd) {
  const Parameters parameters = Parameters::load(data_path("params/sets/bits_4096.json").string());
  const auto file = read_json(data_path("params/answers/bits_4096.json"));
  const Secret alice(to_bytes(integer_of(file.at("alice_secrets").back())));
  const Secret bob(to_bytes(integer_of(file.at("bob_secrets").back())));
  for (const Backend backend : {Backend::portable, Backend::adx, Backend::avx2}) {
    if (!cpu_runs(backend)) continue;
    Context context(parameters, team_of(2, Variant::parallel, Schedule::graph, backend));
    const Bytes key = context.keygen(Role::bob, bob);
    EXPECT_TRUE(has_j_invariant(key, from_hex(file.at("bob_j").back()), integer_of(file.at("p"))));
    EXPECT_EQ(context.derive(Role::alice, alice, key), from_hex(file.at("shared").back().back()));
  }
}

INSTANTIATE_TEST_SUITE_P(Pari, Oracle, ::testing::ValuesIn(oracle_sets()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace esidh::test
