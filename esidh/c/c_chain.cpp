// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include <algorithm>

#include "esidh/chain.hpp"
#include "esidh/exchange/c_calls.hpp"

struct esidh_chain {
  esidh::IsogenyChain chain;
  std::size_t points;
};

using esidh::detail::buffer;
using esidh::detail::guarded;
using esidh::detail::items;
using esidh::detail::non_null;
using esidh::detail::value_or_zero;

int esidh_chain_open(esidh_chain** out, const char* prime, const char* degree, size_t points,
                     const char* options) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const auto [parsed, workbench] = esidh::detail::options_without_keys(options);
    *out = new esidh_chain{{non_null(prime, "prime"), non_null(degree, "degree"), points, parsed, workbench},
                           points};
  });
}

void esidh_chain_close(esidh_chain* chain) { delete chain; }

size_t esidh_chain_element_size(const esidh_chain* chain) {
  return value_or_zero([&] { return non_null(chain, "chain")->chain.element_size(); });
}

int esidh_chain_compute(esidh_chain* chain, size_t element_size, const uint8_t* curve_a,
                        const uint8_t* kernel_x, const uint8_t* points_x, uint8_t* codomain_a,
                        uint8_t* images_x, uint8_t* in_kernel) {
  return guarded([&] {
    auto& [isogeny, count] = *non_null(chain, "chain");
    esidh::detail::require_element_size(element_size, isogeny.element_size());
    const auto points = esidh::detail::elements(points_x, count, element_size, "points_x");
    const auto codomain = buffer(codomain_a, element_size, "codomain_a");
    const auto images = items(images_x, count, element_size, "images_x");
    const esidh::IsogenyChain::Image image = isogeny.compute_var(
        buffer(curve_a, element_size, "curve_a"), buffer(kernel_x, element_size, "kernel_x"), points);

    // Nothing below can fail, and no input is read again.
    std::ranges::copy(image.curve_a, codomain.begin());
    for (std::size_t i = 0; i < count; ++i)
      esidh::detail::write_image(images, in_kernel, i, element_size, {&image.points[i]});
  });
}
