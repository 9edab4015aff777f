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

/// Keeps the points that it is offered until two of them are a basis. It multiplies a point only once that
/// has a possible partner.
class BasisSearch {
 public:
  BasisSearch(const Fp2& a, const std::vector<PrimePower>& order, const Multiplier& multiplier)
      : multiplier_(multiplier), start_(curve_with(a, one(a.field()))), order_(order) {
    const mpz_class& p = a.field().prime();
    const mpz_class degree = Factored{order}.value();
    cofactor_ = factor_small((is_on_twist(p, degree) ? mpz_class(p - 1) : p + 1) / degree);
  }

  /// Pairs the point with each earlier one. Two of one `kind` are known to be no basis.
  std::optional<std::array<Fp2, 2>> offer_var(const Fp2& x, std::optional<bool> kind) {
    Offered& latest = offered_.emplace_back(point_at(x), kind);
    for (Offered& other : std::span(offered_).first(offered_.size() - 1)) {
      if (kind && kind == other.kind) continue;
      multiply_var(other, latest);
      for (const auto& [p, q] : {std::pair{&other, &latest}, {&latest, &other}}) {
        if (pair_defect_var(p->parts, q->parts, order_, start_.curve)) continue;
        const auto xs = quotients_var(std::array{p->point, q->point});
        return std::array{xs[0].value(), xs[1].value()};
      }
    }
    return std::nullopt;
  }

 private:
  struct Offered {
    Offered(const XPoint<Fp2>& given, std::optional<bool> of_kind) : point(given), kind(of_kind) {}

    XPoint<Fp2> point;  ///< It lies in the torsion once there are parts.
    std::optional<bool> kind;
    std::vector<XPoint<Fp2>> parts;
  };

  /// Takes into the torsion those of the two that are not there yet.
  void multiply_var(Offered& first, Offered& second) const {
    std::vector<Offered*> fresh{&first, &second};
    std::erase_if(fresh, [](const Offered* each) { return !each->parts.empty(); });
    std::vector<XPoint<Fp2>> multiples;
    multiples.reserve(fresh.size());
    for (const Offered* each : fresh) multiples.push_back(each->point);
    if (multiples.empty()) return;
    multiplier_.multiply_var(multiples, cofactor_, start_);
    for (std::size_t i = 0; i < fresh.size(); ++i) fresh[i]->point = multiples[i];
    multiplier_.multiply_var(multiples, surplus_of(order_), start_);
    for (std::size_t i = 0; i < fresh.size(); ++i)
      fresh[i]->parts = prime_parts_var(multiples[i], order_, start_.curve);
  }

  const Multiplier& multiplier_;
  StartCurve start_;
  const std::vector<PrimePower>& order_;
  Factored cofactor_;
  std::vector<Offered> offered_;
};

}  // namespace

Basis first_basis_var(const Fp2& a, const std::vector<PrimePower>& order) {
  const auto [xp, xq] = first_pair_var(a, order, Multiplier(a.field()));
  return {xp, xq, difference_x_var(xp, xq, a)};
}

std::array<Fp2, 2> first_pair_var(const Fp2& a, const std::vector<PrimePower>& order,
                                  const Multiplier& multiplier) {
  const Field& field = a.field();
  const mpz_class& p = field.prime();
  const bool on_twist = is_on_twist(p, Factored{order}.value());
  // These tests only save ladders: they pass over no point that the basis would have come from.
  const bool descends = order.front().ell == 2 && !on_twist;
  const std::optional<Roots> roots = descends ? std::optional(roots_of_var(a)) : std::nullopt;
  BasisSearch search(a, order, multiplier);
  // A pair of points is a basis with a probability of at least 1/100, so a few will do.
  for (int line = 1; line <= most_lines; ++line) {
    // In a toy field, a point of a barren line is kept, as a partner for those of the next.
    if (roots && p > line_length && is_barren_var(line, *roots)) continue;
    for (int k = 0; k < line_length && k < p; ++k) {
      const Fp2 x = fp2_var(field, {k, line});
      if (is_square_var(y_squared(x, a)) == on_twist || (roots && is_double_var(x, *roots))) continue;
      // A point that is no double lies above (0, 0) exactly if its x is a square. Q must, and P must not.
      if (const auto pair = search.offer_var(x, roots ? std::optional(is_square_var(x)) : std::nullopt))
        return *pair;
    }
  }
  throw std::logic_error("no basis was found, though the curve seemed to have (p+1)^2 points");
}

}  // namespace esidh::core
