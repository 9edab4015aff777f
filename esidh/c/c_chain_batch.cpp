// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include "esidh/c/product_options.hpp"
#include "esidh/chain_batch.hpp"

struct esidh_chain_batch {
  esidh::ChainBatch batch;
  std::size_t dimension;
  std::size_t points;
  std::vector<esidh::BatchFailure> failures{};  ///< They are those of the last computation.
};

using esidh::detail::guarded;
using esidh::detail::items;
using esidh::detail::non_null;
using esidh::detail::value_or_zero;

int esidh_chain_batch_open(esidh_chain_batch** out, const char* prime, const char* degree, size_t points,
                           const char* options) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const auto [parsed, workbench] = esidh::detail::options_without_keys(options);
    *out = new esidh_chain_batch{
        {non_null(prime, "prime"), non_null(degree, "degree"), points, parsed, workbench}, 1, points};
  });
}

int esidh_product_batch_open(esidh_chain_batch** out, const char* prime, size_t length, size_t points,
                             const char* options) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const auto [parsed, workbench, extra_torsion] = esidh::detail::product_options(options);
    *out = new esidh_chain_batch{esidh::ChainBatch::of_products(non_null(prime, "prime"), length, points,
                                                                extra_torsion, parsed, workbench),
                                 2, points};
  });
}

void esidh_chain_batch_close(esidh_chain_batch* batch) { delete batch; }

size_t esidh_chain_batch_element_size(const esidh_chain_batch* batch) {
  return value_or_zero([&] { return non_null(batch, "batch")->batch.element_size(); });
}

int esidh_chain_batch_compute(esidh_chain_batch* batch, size_t element_size, size_t count,
                              const uint8_t* curves_a, const uint8_t* kernels, const uint8_t* points,
                              uint8_t* codomains_a, uint8_t* j_invariants, uint8_t* images_x,
                              uint8_t* neutral) {
  return guarded([&] {
    auto& [own, dimension, carried, failures] = *non_null(batch, "batch");
    failures.clear();
    esidh::detail::require_element_size(element_size, own.element_size());
    const std::size_t curves = dimension * element_size;
    const std::size_t point = dimension * curves;
    const std::size_t with_points = carried == 0 ? 0 : count;
    failures = own.compute_var(
        count,
        {.curves_a = items(curves_a, count, curves, "curves_a"),
         .kernels = items(kernels, count, dimension * point, "kernels"),
         .points = items(points, with_points, carried * point, "points")},
        {.curves_a = items(codomains_a, count, curves, "codomains_a"),
         .images_x = items(images_x, with_points, carried * curves, "images_x"),
         .neutral = items(neutral, neutral == nullptr ? 0 : count, carried * dimension, "neutral"),
         .j_invariants = items(j_invariants, j_invariants == nullptr ? 0 : count, curves, "j_invariants")});
    esidh::detail::throw_first(failures, count);
  });
}

int esidh_chain_batch_status(const esidh_chain_batch* batch, size_t index) {
  return guarded([&] {
    if (const esidh::Error* error = esidh::detail::error_of(non_null(batch, "batch")->failures, index))
      throw esidh::Error(*error);
  });
}
