#include "core/torsion/first_basis.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/curves/group_law.hpp"

namespace esidh::core {
namespace {

/// The candidates for x come in lines, each with one imaginary part and up to this many real parts.
constexpr int line_length = 1000;
/// At most six lines are barren, and any other holds a basis unless the field is tiny.
constexpr int most_lines = 64;

/// x(P - Q) for one choice of the sign of Q.
Fp2 difference_x_var(const Fp2& xp, const Fp2& xq, const Fp2& a) {
  // Both points lie on b y^2 = x^3 + a x^2 + x, which is the twist unless b is 1.
  const Fp2 b = is_square_var(y_squared(xp, a)) ? one(a.field()) : y_squared(xp, a);
  const auto lifted = [&](const Fp2& x) {
    return GroupLaw::Affine{x, square_root_var(y_squared(x, a) * inverse_var(b)).value()};
  };
  const auto [x, z] = GroupLaw{b, a, one(a.field())}.difference_var(lifted(xp), lifted(xq));
  return x * inverse(z);
}

/// The x of the three points of order 2.
using Roots = std::array<Fp2, 3>;

Roots roots_of_var(const Fp2& a) {
  const Fp2 root = order_two_x_var(a).value();
  return {Fp2(a.field()), root, -a - root};
}

/// A point is twice another exactly if x - r is a square for each root r. Its multiples then lack a factor 2.
bool is_double_var(const Fp2& x, const Roots& roots) {
  return std::ranges::all_of(roots, [&](const Fp2& root) { return is_square_var(x - root); });
}

/// Whether the points whose x have this imaginary part miss half of E/2E, so that no two of them give a basis
/// of an even order. They do if the mirror image of a root r in that line is a root s: then x - r and x - s
/// are conjugate, and their product is always a square. The root i of y^2 = x^3 + x is its own image.
bool is_barren_var(int line, const Roots& roots) {
  const Fp2 across = fp2_var(roots[0].field(), {0, 2 * line});
  return std::ranges::any_of(roots, [&](const Fp2& r) {
    return std::ranges::any_of(roots, [&](const Fp2& s) { return s.equals_var(conjugate(r) + across); });
  });
}

/// Keeps the points that it is offered until two of them are a basis.
class BasisSearch {
 public:
  BasisSearch(const Fp2& a, const std::vector<PrimePower>& order)
      : a_(a), curve_(curve_with(a, one(a.field()))), order_(order), degree_(Factored{order}.value()) {}

  /// Takes the multiple of the point with this x into the torsion, and pairs it with each earlier one.
  std::optional<Basis> offer_var(const Fp2& candidate) {
    const auto x = torsion_x_var(candidate, degree_, curve_);
    if (!x) return std::nullopt;
    const Found found{*x, prime_parts_var(*x, order_, curve_)};
    for (const Found& other : earlier_) {
      for (const auto& [p, q] : {std::pair{&other, &found}, {&found, &other}}) {
        if (!pair_defect_var(p->parts, q->parts, order_, curve_))
          return Basis{p->x, q->x, difference_x_var(p->x, q->x, a_)};
      }
    }
    earlier_.push_back(found);
    return std::nullopt;
  }

 private:
  struct Found {
    Fp2 x;
    std::vector<XPoint<Fp2>> parts;
  };

  const Fp2& a_;
  Curve<Fp2> curve_;
  const std::vector<PrimePower>& order_;
  mpz_class degree_;
  std::vector<Found> earlier_;
};

}  // namespace

Basis first_basis_var(const Fp2& a, const std::vector<PrimePower>& order) {
  const Field& field = a.field();
  const mpz_class& p = field.prime();
  // These tests only save ladders: they pass over no point that the basis would have come from.
  const bool descends = order.front().ell == 2 && !is_on_twist(p, Factored{order}.value());
  const std::optional<Roots> roots = descends ? std::optional(roots_of_var(a)) : std::nullopt;
  BasisSearch search(a, order);
  // A pair of points is a basis with a probability of at least 1/100, so a few will do.
  for (int line = 1; line <= most_lines; ++line) {
    // In a toy field, a point of a barren line is kept, as a partner for those of the next.
    if (roots && p > line_length && is_barren_var(line, *roots)) continue;
    for (int k = 0; k < line_length && k < p; ++k) {
      const Fp2 x = fp2_var(field, {k, line});
      if (roots && is_double_var(x, *roots)) continue;
      if (const std::optional<Basis> basis = search.offer_var(x)) return *basis;
    }
  }
  throw std::logic_error("no basis was found, though the curve seemed to have (p+1)^2 points");
}

}  // namespace esidh::core
