// The Python tests hold the values against their oracles. These are about the calls of C and C++.

#include <gmock/gmock.h>

#include "tests/esidh/known_products.hpp"
#include "tests/esidh/support.hpp"

namespace esidh {
namespace {

using test::KnownProduct;

KnownProduct known_product(const std::string& name) { return {test::data_path("").string(), name}; }

struct ProductInputs {
  explicit ProductInputs(const KnownProduct& known)
      : curves{known.element(known.curves, 0), known.element(known.curves, 1)},
        kernel{known.pairs_in(known.kernel)[0], known.pairs_in(known.kernel)[1]},
        points(known.pairs_in(known.points)) {}

  TwoElements curves;
  std::array<CurvePair, 2> kernel;
  std::vector<CurvePair> points;
};

TEST(ProductChain, CarriesAnyNumberOfPairsAsTheObjectTakesThemLater) {
  for (const char* name : {"small prime", "2 steps", "one diagonal step last", "five diagonal steps first"}) {
    const KnownProduct known = known_product(name);
    const auto [curves, kernel, points] = ProductInputs(known);
    // The object outlives its chain.
    const ProductIsogeny isogeny = ProductChain(known.prime, known.length, 0).make_var(curves, kernel);
    for (std::size_t count = 0; count <= points.size(); ++count) {
      const auto some = std::span(points).first(count);
      ProductChain chain(known.prime, known.length, count, ExtraTorsion::yes,
                         test::team_of(1 + static_cast<int>(count % 3)));
      const ProductChain::Image image = chain.compute_var(curves, kernel, some);
      EXPECT_EQ(image.curves_a, isogeny.curves_a()) << name;
      EXPECT_EQ(image.points, isogeny.images_x_var(some)) << name;
    }
  }
}

TEST(ProductChain, RunsItsPlansOnTheTeamForTheUsualKernelAlone) {
  for (const auto& [name, is_usual] : {std::pair{"poke", true},
                                       {"sqisign, 251 bits", true},
                                       {"six diagonal steps last", false},
                                       {"one diagonal step first", false},
                                       {"a product after 2 steps", false}}) {
    const KnownProduct known = known_product(name);
    const ProductInputs in(known);
    ProductChain chain(known.prime, known.length, 0, ExtraTorsion::detect, test::team_of(2));
    chain.compute_var(in.curves, in.kernel, {});
    EXPECT_EQ(chain.was_planned(), is_usual) << name;
    EXPECT_EQ(chain.threads_used(), is_usual ? 2 : 1) << name;
  }
}

TEST(ProductChain, NamesWhatIsWrongWithACall) {
  const KnownProduct known = known_product("small prime");
  const ProductInputs in(known);
  ProductChain chain(known.prime, known.length, 1);
  using enum Error::Kind;
  EXPECT_TRUE(test::fails_with(bad_input, "opened for 1 point",
                               [&] { chain.compute_var(in.curves, in.kernel, {}); }));
  EXPECT_TRUE(test::fails_with(bad_input, "keeps no steps", [&] { chain.make_var(in.curves, in.kernel); }));
  EXPECT_TRUE(test::fails_with(bad_input, "257 points", [&] { ProductChain(known.prime, 5, 257); }));
  EXPECT_TRUE(test::fails_with(refused, "composite", [&] { ProductChain("15", 1, 0); }));
  EXPECT_TRUE(test::fails_with(
      bad_input, "variant", [&] { ProductChain("7", 1, 0, ExtraTorsion::no, {.variant = Variant::crt}); }));
}

class ProductCalls : public testing::Test {
 protected:
  int compute(const KnownProduct& known, const char* options = nullptr) {
    esidh_product_chain* chain = nullptr;
    int status = esidh_product_chain_open(&chain, known.prime.c_str(), known.length, known.count, options);
    codomains.assign(2 * known.size, 0xff);
    images.assign(2 * known.count * known.size, 0xff);
    neutral.assign(2 * known.count, 0xff);
    if (status == ESIDH_OK) {
      status = esidh_product_chain_compute(chain, esidh_product_chain_element_size(chain),
                                           known.curves.data(), known.kernel.data(), known.points.data(),
                                           codomains.data(), images.data(), neutral.data());
    }
    esidh_product_chain_close(chain);
    return status;
  }

  Bytes codomains, images, neutral;
};

TEST_F(ProductCalls, GiveTheBytesOfTheClassWithFlagsForNeutralImages) {
  const KnownProduct known = known_product("2 steps");
  const ProductInputs in(known);
  const auto image =
      ProductChain(known.prime, known.length, known.count).compute_var(in.curves, in.kernel, in.points);
  ASSERT_EQ(compute(known, "cores=1 extra-torsion=auto backend=\"portable\""), ESIDH_OK);
  EXPECT_EQ(image.curves_a, (TwoElements{known.element(codomains, 0), known.element(codomains, 1)}));
  EXPECT_EQ(std::ranges::count(neutral, 1), 3);
  for (std::size_t i = 0; i < neutral.size(); ++i) {
    const Bytes& x = image.points[i / 2].at(i % 2);
    EXPECT_EQ(neutral[i], x.empty() ? 1 : 0);
    EXPECT_EQ(known.element(images, i), x.empty() ? Bytes(known.size) : x);
  }
}

TEST_F(ProductCalls, HaveACodeForEachFailureAndThenWriteNothing) {
  EXPECT_EQ(compute(known_product("to a Jacobian, small prime")), ESIDH_NOT_A_PRODUCT);
  EXPECT_THAT(codomains, testing::Each(0xff));
  const KnownProduct known = known_product("small prime");
  EXPECT_EQ(compute(known, "extra-torsion=0"), ESIDH_REFUSED);
  EXPECT_THAT(images, testing::Each(0xff));
  for (const char* options : {"extra-torsion=2", "validate=0", "colour=red"})
    EXPECT_EQ(compute(known, options), ESIDH_BAD_INPUT) << options;
  EXPECT_EQ(esidh_product_chain_compute(nullptr, 0, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr),
            ESIDH_BAD_INPUT);
}

}  // namespace
}  // namespace esidh
