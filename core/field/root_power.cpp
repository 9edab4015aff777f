#include "core/field/root_power.hpp"

#include <algorithm>

#include "core/numbers/integers.hpp"

namespace esidh::core {

/// The exponent is cut into windows that start and end with a 1. The first places hold the odd powers that
/// those stand for, and the next one the square. The last two hold the power so far, in turn.
RootPower::RootPower(const mpz_class& p) {
  constexpr int window = 4;
  constexpr int square_place = 1 << (window - 1);
  static_assert(places == square_place + 3);
  const auto multiply = [&](int out, int a, int b) {
    products_.push_back(
        {static_cast<std::uint8_t>(out), static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)});
    return out;
  };
  const auto times = [&](int place) {
    result_ = multiply(result_ == places - 1 ? places - 2 : places - 1, result_, place);
  };
  multiply(square_place, 0, 0);
  for (int place = 1; place < square_place; ++place) multiply(place, place - 1, square_place);

  const mpz_class exponent = (p - 3) / 4;
  const int highest = bit_length(exponent) - 1;
  for (int top = highest; top >= 0;) {
    const bool is_first = top == highest;
    const bool is_set = mpz_tstbit(exponent.get_mpz_t(), top) != 0;
    const int bottom =
        is_set ? static_cast<int>(mpz_scan1(exponent.get_mpz_t(), std::max(top - window + 1, 0))) : top;
    int digit = 0;
    for (; top >= bottom; --top) {
      if (!is_first) times(result_);
      digit = 2 * digit + mpz_tstbit(exponent.get_mpz_t(), top);
    }
    if (is_first) result_ = digit / 2;
    if (is_set && !is_first) times(digit / 2);
  }
}

}  // namespace esidh::core
