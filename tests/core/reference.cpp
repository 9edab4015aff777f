#include "tests/core/reference.hpp"

#include <stdexcept>
#include <utility>

namespace esidh::reference {
namespace {

Number power(const Number& a, const mpz_class& n) {
  if (n == 0) return {a.p, 1};
  const Number even = square(power(a, n / 2));
  return n % 2 == 0 ? even : even * a;
}

/// Of y^2 = x^3 + a2 x^2 + a4 x + a6.
Number weierstrass_j(const Number& a2, const Number& a4, const Number& a6) {
  const Number c4 = 16 * square(a2) - 48 * a4;
  const Number c6 = 288 * a2 * a4 - 64 * power(a2, 3) - 864 * a6;
  return 1728 * power(c4, 3) / (power(c4, 3) - square(c6));
}

}  // namespace

Number::Number(mpz_class prime, const mpz_class& real, const mpz_class& imaginary) : p(std::move(prime)) {
  mpz_mod(re.get_mpz_t(), real.get_mpz_t(), p.get_mpz_t());
  mpz_mod(im.get_mpz_t(), imaginary.get_mpz_t(), p.get_mpz_t());
}

std::ostream& operator<<(std::ostream& out, const Number& a) { return out << a.re << " + " << a.im << " i"; }
Number operator+(const Number& a, const Number& b) { return {a.p, a.re + b.re, a.im + b.im}; }
Number operator+(const Number& a, int b) { return {a.p, a.re + b, a.im}; }
Number operator-(const Number& a, const Number& b) { return {a.p, a.re - b.re, a.im - b.im}; }
Number operator*(int a, const Number& b) { return {b.p, a * b.re, a * b.im}; }
Number operator/(const Number& a, const Number& b) { return a * inverse(b); }
Number square(const Number& a) { return a * a; }

Number operator*(const Number& a, const Number& b) {
  return {a.p, a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Number inverse(const Number& a) {
  mpz_class scale = a.re * a.re + a.im * a.im;
  if (mpz_invert(scale.get_mpz_t(), scale.get_mpz_t(), a.p.get_mpz_t()) == 0) return {a.p, 0};
  return {a.p, a.re * scale, -a.im * scale};
}

std::optional<Number> root(const Number& a) {
  // guess^2 = a unit. The unit of a square has norm 1, so (1 + unit)^(p - 1) is its inverse.
  const Number guess = power(a, (a.p + 1) / 4);
  const Number shifted = square(guess) / a + 1;
  Number result = guess * (shifted.is_zero() ? Number(a.p, 0, 1) : power(shifted, (a.p - 1) / 2));
  if (square(result) != a) return std::nullopt;
  return result;
}

Number random_unit(const mpz_class& p, Dice& dice) { return {p, dice.below(p), 1 + dice.below(p - 1)}; }

Point negated(const Point& p) { return p ? Point({p->x, -1 * p->y}) : p; }

Curve Curve::supersingular(const mpz_class& p) {
  Number a(p, 6);
  for (int step = 0; step < 12; ++step) {
    // The quotient by (x, 0) has the coefficient 2 - 4 x^2.
    a = -1 * square(root(square(a) + -4).value() - a) + 2;
  }
  return {a};
}

Number Curve::cubic(const Number& x) const { return ((x + a) * x + 1) * x; }

Point Curve::lift(const Number& x) const {
  const auto y = root(cubic(x));
  return y ? Point({x, *y}) : std::nullopt;
}

Point Curve::add(const Point& p, const Point& q) const {
  if (!p || !q) return p ? p : q;
  if (p == negated(q)) return std::nullopt;
  const Number slope = p == q ? ((3 * p->x + 2 * a) * p->x + 1) / (2 * p->y) : (q->y - p->y) / (q->x - p->x);
  const Number x = square(slope) - a - p->x - q->x;
  return Coordinates{x, slope * (p->x - x) - p->y};
}

Point Curve::times(const mpz_class& n, const Point& p) const {
  if (n == 0) return std::nullopt;
  const Point half = times(n / 2, p);
  const Point even = add(half, half);
  return n % 2 == 0 ? even : add(even, p);
}

Number Curve::j() const { return weierstrass_j(a, {a.p, 1}, {a.p, 0}); }

Point Curve::random_point(Dice& dice) const {
  while (true) {
    if (Point p = lift({a.p, dice.below(a.p), dice.below(a.p)})) return p;
  }
}

std::vector<Point> Curve::multiples(const Point& p) const {
  std::vector<Point> all;
  for (Point sum = p; sum; sum = add(sum, p)) all.push_back(sum);
  return all;
}

Point Curve::point_of_order(int order, Dice& dice) const {
  while (true) {
    Point p = times((a.p + 1) / order, random_point(dice));
    if (times(order, p)) throw std::logic_error("the curve is not supersingular");
    if (static_cast<int>(multiples(p).size()) + 1 == order) return p;
  }
}

Velu::Velu(Curve domain, const Point& generator)
    : domain_(std::move(domain)), kernel_(domain_.multiples(generator)) {}

Number Velu::codomain_j() const {
  const Number& a = domain_.a;
  Number v(a.p, 0);
  Number w(a.p, 0);
  for (const Point& k : kernel_) {
    const Number derivative = (3 * k->x + 2 * a) * k->x + 1;
    v = v + derivative;
    w = w + 2 * square(k->y) + k->x * derivative;
  }
  return weierstrass_j(a, -5 * v + 1, -4 * a * v - 7 * w);
}

Number Velu::image_x(const Point& p) const {
  Number x = p.value().x;
  for (const Point& k : kernel_) x = x + domain_.add(p, k).value().x - k->x;
  return x;
}

}  // namespace esidh::reference
