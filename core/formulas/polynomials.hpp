#pragma once

#include <span>
#include <vector>

#include "core/formulas/montgomery.hpp"

// Polynomials in one variable w, as their coefficients from the lowest. None is empty.

namespace esidh::core {

template <class F>
using Polynomial = std::vector<F>;

/// Adds b w^shift to a, which has at least `shift` coefficients.
template <FieldElement F>
void add_to(Polynomial<F>& a, const Polynomial<F>& b, std::size_t shift = 0) {
  for (std::size_t i = 0; i < b.size(); ++i) {
    if (shift + i < a.size()) {
      a[shift + i] = a[shift + i] + b[i];
    } else {
      a.push_back(b[i]);
    }
  }
}

template <FieldElement F>
Polynomial<F> sum_of(Polynomial<F> a, const Polynomial<F>& b) {
  add_to(a, b);
  return a;
}

/// a - b, where b is no longer than a.
template <FieldElement F>
Polynomial<F> difference_of(Polynomial<F> a, const Polynomial<F>& b) {
  for (std::size_t i = 0; i < b.size(); ++i) a[i] = a[i] - b[i];
  return a;
}

/// Karatsuba's product, down to factors so short that its sums would cost more than it saves.
template <FieldElement F>
Polynomial<F> product_of(const Polynomial<F>& a, const Polynomial<F>& b) {
  const auto half = static_cast<std::ptrdiff_t>(std::max(a.size(), b.size()) + 1) / 2;
  if (half < 2 || std::ssize(a) <= half || std::ssize(b) <= half) {
    Polynomial<F> product;
    for (std::size_t i = 0; i < a.size(); ++i) {
      Polynomial<F> row;
      for (const F& coefficient : b) row.push_back(a[i] * coefficient);
      add_to(product, row, i);
    }
    return product;
  }
  const auto low = [&](const Polynomial<F>& of) { return Polynomial<F>(of.begin(), of.begin() + half); };
  const auto high = [&](const Polynomial<F>& of) { return Polynomial<F>(of.begin() + half, of.end()); };
  Polynomial<F> product = product_of(low(a), low(b));
  const Polynomial<F> top = product_of(high(a), high(b));
  const Polynomial<F> both = product_of(sum_of(low(a), high(a)), sum_of(low(b), high(b)));
  add_to(product, difference_of(difference_of(both, product), top), half);
  add_to(product, top, 2 * half);
  product.resize(a.size() + b.size() - 1);
  return product;
}

/// The product of all factors, by a balanced tree.
template <class Factor>
Factor product_of_all(std::span<const Factor> factors) {
  if (factors.size() == 1) return factors[0];
  const std::size_t half = factors.size() / 2;
  return product_of(product_of_all(factors.first(half)), product_of_all(factors.subspan(half)));
}

// Rabin and Winograd evaluate a monic polynomial of degree n = 2m - 1 = 2^k - 1 with half of Horner's
// products. They write it as (w^m + c) Q + R, where Q and R are monic of degree m - 1 and are written
// likewise.

/// Turns the n lower coefficients into those of R, then c, and then those of Q. About (k - 2) n/2 M.
template <FieldElement F>
void precondition(std::span<F> monic, const F& one) {
  const std::size_t middle = monic.size() / 2;
  if (middle == 0) return;
  const F c = monic[middle] = monic[middle] - one;
  for (std::size_t i = 0; i < middle; ++i) monic[i] = monic[i] - c * monic[middle + 1 + i];
  precondition(monic.first(middle), one);
  precondition(monic.last(middle), one);
}

/// The value of such a polynomial, given w, w^2, w^4 and so on up to w^m. (m - 1) M.
template <FieldElement F>
F preconditioned_value(std::span<const F> monic, std::span<const F> powers) {
  const std::size_t middle = monic.size() / 2;
  const F factor = powers.back() + monic[middle];
  if (middle == 0) return factor;
  const std::span<const F> lower = powers.first(powers.size() - 1);
  return factor * preconditioned_value(monic.last(middle), lower) +
         preconditioned_value(monic.first(middle), lower);
}

}  // namespace esidh::core
