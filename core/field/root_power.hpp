#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

namespace esidh::core {

/// The products that raise an element of Fp to the power (p - 3)/4. Times the element, that is a root of it
/// or of its negative, whichever is a square.
class RootPower {
 public:
  /// The products work on this many places. The first holds the element.
  static constexpr int places = 11;

  explicit RootPower(const mpz_class& p);

  /// Calls `multiply` with the places of each result and of its two factors, and returns that of the power. A
  /// result never has the place of a factor.
  template <class Multiply>
  int run(Multiply multiply) const {
    for (const auto [out, a, b] : products_) multiply(out, a, b);
    return result_;
  }

 private:
  struct Product {
    std::uint8_t out, a, b;
  };

  std::vector<Product> products_;
  int result_ = 0;
};

}  // namespace esidh::core
