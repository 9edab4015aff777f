#pragma once

#include <gmpxx.h>

#include <optional>
#include <ostream>
#include <vector>

// Textbook arithmetic on GMP's integers. It shares nothing with core/.

namespace esidh::reference {

/// A seeded source of integers.
class Dice {
 public:
  mpz_class below(const mpz_class& bound) { return state_.get_z_range(bound); }
  int roll(int sides) { return static_cast<int>(below(sides).get_si()); }

 private:
  gmp_randclass state_{gmp_randinit_lc_2exp_size, 128};
};

/// re + im i modulo p, with both parts below p.
struct Number {
  Number(mpz_class prime, const mpz_class& real, const mpz_class& imaginary = 0);

  [[nodiscard]] bool is_zero() const { return re == 0 && im == 0; }
  bool operator==(const Number&) const = default;

  mpz_class p, re, im;
};
using Numbers = std::vector<Number>;

std::ostream& operator<<(std::ostream& out, const Number& a);
Number operator+(const Number& a, const Number& b);
Number operator+(const Number& a, int b);
Number operator-(const Number& a, const Number& b);
Number operator*(const Number& a, const Number& b);
Number operator*(int a, const Number& b);
Number operator/(const Number& a, const Number& b);
Number square(const Number& a);
/// With 1/0 = 0.
Number inverse(const Number& a);
std::optional<Number> root(const Number& a);
Number random_unit(const mpz_class& p, Dice& dice);

struct Coordinates {
  Number x, y;
  bool operator==(const Coordinates&) const = default;
};
/// Empty for the neutral element.
using Point = std::optional<Coordinates>;

Point negated(const Point& p);

/// y^2 = x^3 + a x^2 + x, with the chord-and-tangent law.
struct Curve {
  /// A curve with (p + 1)^2 points, some 2-isogenies away from a = 6. Needs p = 7 mod 8.
  static Curve supersingular(const mpz_class& p);

  [[nodiscard]] Number cubic(const Number& x) const;
  [[nodiscard]] Point lift(const Number& x) const;
  [[nodiscard]] Point add(const Point& p, const Point& q) const;
  [[nodiscard]] Point times(const mpz_class& n, const Point& p) const;
  [[nodiscard]] Number j() const;

  [[nodiscard]] Point random_point(Dice& dice) const;
  /// The multiples of P, without the neutral element.
  [[nodiscard]] std::vector<Point> multiples(const Point& p) const;
  /// For a supersingular curve, and an order that divides p + 1.
  [[nodiscard]] Point point_of_order(int order, Dice& dice) const;

  Number a;
};

/// Velu's isogeny with a cyclic kernel.
class Velu {
 public:
  Velu(Curve domain, const Point& generator);

  [[nodiscard]] Number codomain_j() const;
  /// On Velu's model of the codomain, for a point outside the kernel.
  [[nodiscard]] Number image_x(const Point& p) const;

 private:
  Curve domain_;
  std::vector<Point> kernel_;
};

}  // namespace esidh::reference
