#pragma once

#include <gmpxx.h>

#include <stdexcept>
#include <string_view>

#include "core/expression.hpp"
#include "esidh/detail/errors.hpp"

namespace esidh::detail {

/// The value of a user's expression. Throws Error unless it is positive and has at most `max_bits` bits.
inline mpz_class read_positive(std::string_view expression, int max_bits) {
  try {
    mpz_class value = core::evaluate_expression(expression, max_bits);
    if (value < 1) throw std::invalid_argument("it is not positive");
    return value;
  } catch (const std::invalid_argument& error) {
    fail_input("cannot use the number {}: {}; write one like 2^216*3^137-1", in_quotes(expression),
               error.what());
  }
}

}  // namespace esidh::detail
