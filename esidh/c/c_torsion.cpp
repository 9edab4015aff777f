// The C header carries no attributes, so that foreign-function tools can read it; this exports its calls.
#pragma GCC visibility push(default)
#include "esidh/esidh.h"
#pragma GCC visibility pop

#include "esidh/exchange/c_calls.hpp"
#include "esidh/torsion.hpp"

struct esidh_torsion {
  esidh::Torsion torsion;
};

using esidh::detail::buffer;
using esidh::detail::guarded;
using esidh::detail::non_null;
using esidh::detail::point_or_neutral;
using esidh::detail::value_or_zero;

namespace {

const esidh::Torsion& torsion_of(const esidh_torsion* handle, std::size_t element_size) {
  esidh::detail::require_element_size(element_size, non_null(handle, "torsion")->torsion.element_size());
  return handle->torsion;
}

int pair_with(decltype(&esidh::Torsion::weil_pairing_var) pairing, const esidh_torsion* handle,
              std::size_t size, const uint8_t* curve_a, const uint8_t* p, const uint8_t* q, uint8_t* value) {
  return guarded([&] {
    const esidh::Torsion& own = torsion_of(handle, size);
    std::ranges::copy((own.*pairing)(buffer(curve_a, size, "curve_a"), point_or_neutral(p, size),
                                     point_or_neutral(q, size)),
                      non_null(value, "value"));
  });
}

}  // namespace

int esidh_torsion_open(esidh_torsion** out, const char* prime, const char* order) {
  return guarded([&] {
    *non_null(out, "out") = nullptr;
    non_null(prime, "prime");
    *out = new esidh_torsion{order == nullptr ? esidh::Torsion(prime) : esidh::Torsion(prime, order)};
  });
}

void esidh_torsion_close(esidh_torsion* torsion) { delete torsion; }

size_t esidh_torsion_element_size(const esidh_torsion* torsion) {
  return value_or_zero([&] { return non_null(torsion, "torsion")->torsion.element_size(); });
}

int esidh_torsion_basis(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a, uint8_t* p,
                        uint8_t* q) {
  return guarded([&] {
    const std::array outputs{non_null(p, "p"), non_null(q, "q")};
    const auto basis = torsion_of(torsion, element_size).basis_var(buffer(curve_a, element_size, "curve_a"));
    for (const int i : {0, 1})
      std::ranges::copy(basis.at(i).y, std::ranges::copy(basis.at(i).x, outputs.at(i)).out);
  });
}

int esidh_torsion_order(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                        const uint8_t* x, uint8_t* order) {
  return guarded([&] {
    std::ranges::copy(torsion_of(torsion, element_size)
                          .order_var(buffer(curve_a, element_size, "curve_a"), buffer(x, element_size, "x")),
                      non_null(order, "order"));
  });
}

int esidh_torsion_weil(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                       const uint8_t* p, const uint8_t* q, uint8_t* value) {
  return pair_with(&esidh::Torsion::weil_pairing_var, torsion, element_size, curve_a, p, q, value);
}

int esidh_torsion_tate(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                       const uint8_t* p, const uint8_t* q, uint8_t* value) {
  return pair_with(&esidh::Torsion::tate_pairing_var, torsion, element_size, curve_a, p, q, value);
}

int esidh_torsion_logarithm(const esidh_torsion* torsion, size_t element_size, const uint8_t* value,
                            const uint8_t* base, uint8_t* exponent) {
  return guarded([&] {
    std::ranges::copy(
        torsion_of(torsion, element_size)
            .logarithm_var(buffer(value, element_size, "value"), buffer(base, element_size, "base")),
        non_null(exponent, "exponent"));
  });
}

int esidh_torsion_coordinates(const esidh_torsion* torsion, size_t element_size, const uint8_t* curve_a,
                              const uint8_t* r, const uint8_t* p, const uint8_t* q, uint8_t* a, uint8_t* b) {
  return guarded([&] {
    const std::array outputs{non_null(a, "a"), non_null(b, "b")};
    const esidh::Torsion& own = torsion_of(torsion, element_size);
    const auto found =
        own.coordinates_var(buffer(curve_a, element_size, "curve_a"), point_or_neutral(r, element_size),
                            point_or_neutral(p, element_size), point_or_neutral(q, element_size));
    for (const int i : {0, 1}) std::ranges::copy(found.at(i), outputs.at(i));
  });
}

int esidh_torsion_roots(const esidh_torsion* torsion, size_t element_size, const uint8_t* coefficients,
                        uint8_t* roots, size_t* count) {
  return guarded([&] {
    const esidh::Torsion& own = torsion_of(torsion, element_size);
    const auto all = buffer(coefficients, 4 * element_size, "coefficients");
    const auto at = [&](std::size_t i) { return all.subspan(i * element_size, element_size); };
    uint8_t* out = non_null(roots, "roots");
    const std::vector<esidh::Bytes> found = own.roots_var({at(0), at(1), at(2), at(3)});
    *non_null(count, "count") = found.size();
    for (const esidh::Bytes& root : found) out = std::ranges::copy(root, out).out;
  });
}
