#pragma once

#include <gmpxx.h>

#include <string_view>

#include "core/numbers/integers.hpp"

namespace esidh::core {

/// The value of an integer expression such as "2^320*3^94*5^67*7-1": decimal and 0x numbers with ^, *, +, -,
/// << and parentheses, also as Python, Sage, Magma, C, LaTeX and typeset text write them. Throws
/// std::invalid_argument if it is malformed, or if it or a part of it is longer than `max_bits`, which it
/// finds out without computing that part.
mpz_class evaluate_expression(std::string_view text, int max_bits);

/// The same for an element of Fp2 such as "329*i + 423" or "1 - 2i". Its parts may be negative.
Gaussian evaluate_element(std::string_view text, int max_bits);

/// Evaluates an integer that a user typed. Throws Error unless it is positive.
mpz_class read_positive(std::string_view expression, int max_bits);

}  // namespace esidh::core
