#pragma once

#include <gtest/gtest.h>

#include "esidh/esidh.hpp"
#include "tests/core/reference.hpp"

namespace esidh {

/// A supersingular curve for p + 1 = 2^5 * 3^2 * 5 * 7 * 11 * 13 * 211 * 2^64 * f, for the first f that makes
/// p prime.
class SmoothCurve : public testing::Test {
 protected:
  static mpz_class find_prime() {
    const mpz_class step = mpz_class(32 * 9 * 5 * 7 * 11 * 13 * 211) << 64;
    mpz_class p = step - 1;
    while (mpz_probab_prime_p(p.get_mpz_t(), 25) == 0) p += step;
    return p;
  }

  [[nodiscard]] Bytes encoded(const reference::Number& x) const {
    Bytes bytes(2 * size);
    mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, x.re.get_mpz_t());
    mpz_export(&bytes[size], nullptr, -1, 1, 0, 0, x.im.get_mpz_t());
    return bytes;
  }

  [[nodiscard]] reference::Number decoded(const Bytes& bytes) const {
    mpz_class re;
    mpz_class im;
    mpz_import(re.get_mpz_t(), size, -1, 1, 0, 0, bytes.data());
    mpz_import(im.get_mpz_t(), size, -1, 1, 0, 0, &bytes.at(size));
    return {p, re, im};
  }

  [[nodiscard]] CurvePoint encoded_point(const reference::Point& point) const {
    return point ? CurvePoint{encoded(point->x), encoded(point->y)} : CurvePoint();
  }

  [[nodiscard]] reference::Point decoded_point(const CurvePoint& point) const {
    return point.is_neutral() ? reference::Point()
                              : reference::Coordinates{decoded(point.x), decoded(point.y)};
  }

  /// Two models of a curve differ by x -> u x + r, which keeps this ratio.
  static reference::Number ratio(const reference::Number& x, const reference::Number& y,
                                 const reference::Number& z) {
    return (z - x) / (y - x);
  }

  mpz_class p = find_prime();
  std::size_t size = (mpz_sizeinbase(p.get_mpz_t(), 2) + 7) / 8;
  reference::Curve curve = reference::Curve::supersingular(p);
  reference::Dice dice;
};

}  // namespace esidh
