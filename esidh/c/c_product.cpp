// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include "esidh/c/product_options.hpp"
#include "esidh/exchange/c_calls.hpp"
#include "esidh/product.hpp"

struct esidh_product_chain {
  esidh::ProductChain chain;
  std::size_t points;
};

struct esidh_product_isogeny {
  esidh::ProductIsogeny isogeny;
};

using esidh::detail::guarded;
using esidh::detail::items;
using esidh::detail::ListedPairs;
using esidh::detail::non_null;
using esidh::detail::value_or_zero;

namespace {

ListedPairs pairs_at(const std::uint8_t* data, std::size_t count, std::size_t size, const char* name) {
  return {items(data, count, 4 * size, name), size};
}

struct GivenKernel {
  GivenKernel(const esidh_product_chain* chain, std::size_t size, const std::uint8_t* curves_a,
              const std::uint8_t* kernel) {
    esidh::detail::require_element_size(size, non_null(chain, "chain")->chain.element_size());
    std::ranges::move(esidh::detail::elements(curves_a, 2, size, "curves_a"), curves.begin());
    std::ranges::move(pairs_at(kernel, 2, size, "kernel").pairs, generators.begin());
  }

  GivenKernel(const GivenKernel&) = delete;
  GivenKernel& operator=(const GivenKernel&) = delete;
  ~GivenKernel() { esidh::detail::wipe_pairs(generators); }

  esidh::TwoElements curves;
  std::array<esidh::CurvePair, 2> generators;
};

void write_twos(std::span<std::uint8_t> out, std::uint8_t* neutral, std::span<const esidh::TwoElements> twos,
                std::size_t size) {
  for (std::size_t i = 0; i < 2 * twos.size(); ++i)
    esidh::detail::write_image(out, neutral, i, size, {&twos[i / 2][i % 2]});
}

}  // namespace

int esidh_product_chain_open(esidh_product_chain** out, const char* prime, size_t length, size_t points,
                             const char* options) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const auto [parsed, workbench, extra_torsion] = esidh::detail::product_options(options);
    *out = new esidh_product_chain{
        {non_null(prime, "prime"), length, points, extra_torsion, parsed, workbench}, points};
  });
}

void esidh_product_chain_close(esidh_product_chain* chain) { delete chain; }

size_t esidh_product_chain_element_size(const esidh_product_chain* chain) {
  return value_or_zero([&] { return non_null(chain, "chain")->chain.element_size(); });
}

size_t esidh_product_chain_was_planned(const esidh_product_chain* chain) {
  return value_or_zero([&] { return std::size_t{non_null(chain, "chain")->chain.was_planned()}; });
}

int esidh_product_chain_compute(esidh_product_chain* chain, size_t element_size, const uint8_t* curves_a,
                                const uint8_t* kernel, const uint8_t* points, uint8_t* codomains_a,
                                uint8_t* images_x, uint8_t* neutral) {
  return guarded([&] {
    const GivenKernel given(chain, element_size, curves_a, kernel);
    const auto codomains = items(codomains_a, 2, element_size, "codomains_a");
    const auto images = items(images_x, chain->points, 2 * element_size, "images_x");
    const auto image = chain->chain.compute_var(
        given.curves, given.generators, pairs_at(points, chain->points, element_size, "points").pairs);
    // Nothing below can fail, and no input is read again.
    write_twos(codomains, nullptr, {&image.curves_a, 1}, element_size);
    write_twos(images, neutral, image.points, element_size);
  });
}

int esidh_product_isogeny_make(esidh_product_isogeny** out, esidh_product_chain* chain, size_t element_size,
                               const uint8_t* curves_a, const uint8_t* kernel, uint8_t* codomains_a) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const GivenKernel given(chain, element_size, curves_a, kernel);
    const auto codomains = items(codomains_a, 2, element_size, "codomains_a");
    *out = new esidh_product_isogeny{chain->chain.make_var(given.curves, given.generators)};
    write_twos(codomains, nullptr, {&(*out)->isogeny.curves_a(), 1}, element_size);
  });
}

void esidh_product_isogeny_close(esidh_product_isogeny* isogeny) { delete isogeny; }

int esidh_product_isogeny_evaluate(const esidh_product_isogeny* isogeny, size_t element_size, size_t count,
                                   const uint8_t* points, uint8_t* images_x, uint8_t* neutral) {
  return guarded([&] {
    const esidh::ProductIsogeny& own = non_null(isogeny, "isogeny")->isogeny;
    esidh::detail::require_element_size(element_size, own.element_size());
    const auto images = items(images_x, count, 2 * element_size, "images_x");
    write_twos(images, neutral, own.images_x_var(pairs_at(points, count, element_size, "points").pairs),
               element_size);
  });
}
