// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include "esidh/exchange/c_calls.hpp"
#include "esidh/isogeny.hpp"

struct esidh_isogeny_maker {
  esidh::IsogenyMaker maker;
};

struct esidh_isogeny {
  esidh::Isogeny isogeny;
};

using esidh::detail::buffer;
using esidh::detail::elements;
using esidh::detail::guarded;
using esidh::detail::items;
using esidh::detail::non_null;
using esidh::detail::value_or_zero;
using esidh::detail::write_image;

namespace {

const esidh::Isogeny& isogeny_of(const esidh_isogeny* handle, std::size_t element_size) {
  esidh::detail::require_element_size(element_size, non_null(handle, "isogeny")->isogeny.element_size());
  return handle->isogeny;
}

}  // namespace

int esidh_isogeny_maker_open(esidh_isogeny_maker** out, const char* prime, const char* degree,
                             const char* options) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    const auto [parsed, workbench] = esidh::detail::options_without_keys(options);
    *out = new esidh_isogeny_maker{{non_null(prime, "prime"), non_null(degree, "degree"), parsed, workbench}};
  });
}

void esidh_isogeny_maker_close(esidh_isogeny_maker* maker) { delete maker; }

size_t esidh_isogeny_maker_element_size(const esidh_isogeny_maker* maker) {
  return value_or_zero([&] { return non_null(maker, "maker")->maker.element_size(); });
}

int esidh_isogeny_make(esidh_isogeny** out, esidh_isogeny_maker* maker, size_t element_size,
                       const uint8_t* curve_a, const uint8_t* kernel_x) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    esidh::detail::require_element_size(element_size, non_null(maker, "maker")->maker.element_size());
    *out = new esidh_isogeny{maker->maker.make_var(buffer(curve_a, element_size, "curve_a"),
                                                   buffer(kernel_x, element_size, "kernel_x"))};
  });
}

int esidh_isogeny_dual(esidh_isogeny** out, esidh_isogeny_maker* maker, const esidh_isogeny* isogeny) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    *out = new esidh_isogeny{non_null(maker, "maker")->maker.dual_var(non_null(isogeny, "isogeny")->isogeny)};
  });
}

void esidh_isogeny_close(esidh_isogeny* isogeny) { delete isogeny; }

int esidh_isogeny_kernel(const esidh_isogeny* isogeny, size_t element_size, uint8_t* kernel_x) {
  return guarded([&] {
    std::ranges::copy(isogeny_of(isogeny, element_size).kernel_x(), non_null(kernel_x, "kernel_x"));
  });
}

int esidh_isogeny_constants(const esidh_isogeny* isogeny, size_t element_size, uint8_t* a, uint8_t* b,
                            uint8_t* c) {
  return guarded([&] {
    const esidh::Isogeny& own = isogeny_of(isogeny, element_size);
    const esidh::Bytes curve_b = b == nullptr ? esidh::Bytes() : own.curve_b_var();
    if (c != nullptr) std::ranges::copy(own.leading_coefficient(), c);
    if (b != nullptr) std::ranges::copy(curve_b, b);
    if (a != nullptr) std::ranges::copy(own.curve_a(), a);
  });
}

int esidh_isogeny_evaluate(const esidh_isogeny* isogeny, size_t element_size, size_t count,
                           const uint8_t* points_x, uint8_t* images_x, uint8_t* in_kernel) {
  return guarded([&] {
    const esidh::Isogeny& own = isogeny_of(isogeny, element_size);
    const auto out = items(images_x, count, element_size, "images_x");
    const auto images = own.images_x_var(elements(points_x, count, element_size, "points_x"));
    for (std::size_t i = 0; i < count; ++i) write_image(out, in_kernel, i, element_size, {&images[i]});
  });
}

int esidh_isogeny_slopes(const esidh_isogeny* isogeny, size_t element_size, size_t count,
                         const uint8_t* points_x, uint8_t* values_and_slopes, uint8_t* in_kernel) {
  return guarded([&] {
    const esidh::Isogeny& own = isogeny_of(isogeny, element_size);
    const auto out = items(values_and_slopes, count, 2 * element_size, "values_and_slopes");
    const auto slopes = own.slopes_var(elements(points_x, count, element_size, "points_x"));
    for (std::size_t i = 0; i < count; ++i)
      write_image(out, in_kernel, i, element_size, {&slopes[i].value, &slopes[i].slope});
  });
}

int esidh_isogeny_map(const esidh_isogeny* isogeny, size_t element_size, size_t count, const uint8_t* points,
                      uint8_t* images, uint8_t* in_kernel) {
  return guarded([&] {
    const esidh::Isogeny& own = isogeny_of(isogeny, element_size);
    const auto in = items(points, count, 2 * element_size, "points");
    const auto out = items(images, count, 2 * element_size, "images");
    std::vector<esidh::CurvePoint> given(count);
    for (std::size_t i = 0; i < count; ++i)
      given[i] = esidh::detail::point_or_neutral(&in[2 * i * element_size], element_size);
    const auto mapped = own.images_var(given);
    for (std::size_t i = 0; i < count; ++i)
      write_image(out, in_kernel, i, element_size, {&mapped[i].x, &mapped[i].y});
  });
}
