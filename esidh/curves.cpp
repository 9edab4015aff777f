#include "esidh/curves.hpp"

#include "core/curves/backend_race.hpp"
#include "core/curves/code_pages.hpp"
#include "core/points/isomorphisms.hpp"
#include "core/points/point_group.hpp"
#include "esidh/chains/elements.hpp"
#include "esidh/exchange/resources.hpp"
#include "protocol/chain_setting.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"

namespace esidh {
namespace {

using core::Fp2;
using core::PointGroup;

/// The scalars of one group of items, all as long as the longest. They are wiped at the end, and so is the
/// stack on which they were used.
class PaddedScalars {
 public:
  PaddedScalars(const core::Field& field, std::initializer_list<std::span<const Bytes>> lists)
      : field_(field) {
    std::size_t longest = 0;
    for (const auto& list : lists) {
      for (const Bytes& scalar : list) longest = std::max(longest, scalar.size());
    }
    if (longest > max_bytes)
      support::fail_input("a scalar has {} bytes; give at most {}", longest, max_bytes);
    bytes_.resize(longest * lists.size() * lists.begin()->size());
    for (const auto& list : lists) {
      for (const Bytes& scalar : list) {
        const std::span own = std::span(bytes_).subspan(longest * all_.size(), longest);
        std::ranges::copy(scalar, own.begin());
        all_.emplace_back(own);
      }
    }
  }
  PaddedScalars(const PaddedScalars&) = delete;
  PaddedScalars& operator=(const PaddedScalars&) = delete;
  ~PaddedScalars() {
    core::wipe(bytes_.data(), bytes_.size());
    core::wipe_stack(field_.form().stack_bytes());
  }

  [[nodiscard]] PointGroup::Scalars all() const { return all_; }

 private:
  static constexpr std::size_t max_bytes = std::size_t{1} << 16;

  const core::Field& field_;
  Bytes bytes_;
  std::vector<core::ScalarBytes> all_;
};

/// Calls `use` on parts of the lists, each of which shares its inversions, and joins what it returns.
template <class Use, class First, class... Others>
auto in_parts(Use use, const First& first, const Others&... others) {
  if (((others.size() != first.size()) || ...))
    support::fail_input("the lists of a call differ in length; give as many of each");
  // Each element takes the room of the longest prime's, so longer parts would need fresh pages of the heap.
  constexpr std::size_t part = 8;
  decltype(use(std::span(first), std::span(others)...)) results;
  results.reserve(first.size());
  for (std::size_t start = 0; start < first.size(); start += part) {
    const std::size_t size = std::min(part, first.size() - start);
    std::ranges::move(use(std::span(first).subspan(start, size), std::span(others).subspan(start, size)...),
                      std::back_inserter(results));
  }
  return results;
}

PointGroup::Points read_points(const Fp2& a, std::span<const CurvePoint> points, std::string_view what) {
  PointGroup::Points read;
  read.reserve(points.size());
  for (const CurvePoint& point : points) read.push_back(detail::read_point(a, point, what));
  return read;
}

std::optional<Fp2> read_x(const core::Field& field, const Bytes& x, std::string_view what) {
  return x.empty() ? std::nullopt : std::optional(detail::read_element(field, x, what));
}

Curves::Points written_points(const PointGroup::Points& points) {
  Curves::Points all;
  all.reserve(points.size());
  for (const PointGroup::Point& point : points) all.push_back(detail::written(point));
  return all;
}

}  // namespace

struct __attribute__((visibility("hidden"))) Curves::State {
  explicit State(const mpz_class& p)
      : field(p, core::usable_backend(Backend::automatic, p), /*batches=*/true) {
    core::settle_code(field);
  }

  /// Every computation starts with one of these.
  [[nodiscard]] Fp2 curve(Element a) const {
    detail::require_stack_for(field.prime(), parallel::least_stack);
    return detail::read_curve(field, a);
  }
  [[nodiscard]] PointGroup group(Element a) const { return {ladders, curve(a), one(field)}; }

  core::Field field;
  core::Ladders ladders{field};
  core::RootFinder root_finder{field};
};

Curves::Curves(std::string_view prime) try
    : state_(std::make_shared<State>(protocol::read_chain_prime(prime))) {
} catch (const std::exception&) {
  support::rethrow_as_error();
}

std::size_t Curves::element_size() const { return 2 * state_->field.bytes(); }

Bytes Curves::j_invariant(Element curve_a) const try {
  return detail::written(core::j_invariant(curve_with(state_->curve(curve_a), one(state_->field))));
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Points Curves::lift_var(Element curve_a, const Numbers& xs) const try {
  const Fp2 a = state_->curve(curve_a);
  const auto lift = [&](std::span<const Bytes> part) {
    PointGroup::Points points(part.size());
    std::vector<Fp2> squares;
    squares.reserve(part.size());
    for (std::size_t i = 0; i < part.size(); ++i) {
      const std::optional<Fp2> x = read_x(a.field(), part[i], "a point's x");
      if (!x) continue;
      if (const Fp2 yy = y_squared(*x, a); is_square_var(yy)) points[i] = {*x, squares.emplace_back(yy)};
    }
    const std::vector<Fp2> roots = state_->root_finder.square_roots().of(squares);
    for (auto root = roots.begin(); PointGroup::Point & point : points) {
      if (point) point->y = with_even_part(*root++);
    }
    return written_points(points);
  };
  return in_parts(lift, xs);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Points Curves::add_var(Element curve_a, const Points& ps, const Points& qs) const try {
  const core::GroupLaw law = state_->group(curve_a).law();
  const auto add = [&](std::span<const CurvePoint> p, std::span<const CurvePoint> q) {
    return written_points(law.sums_var(read_points(law.a2, p, "P"), read_points(law.a2, q, "Q")));
  };
  return in_parts(add, ps, qs);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Points Curves::multiply_var(Element curve_a, const Numbers& ks, const Points& ps) const try {
  const PointGroup group = state_->group(curve_a);
  const auto multiply = [&](std::span<const Bytes> k, std::span<const CurvePoint> p) {
    const PaddedScalars scalars(state_->field, {k});
    return written_points(group.multiples_var(scalars.all(), read_points(group.law().a2, p, "P")));
  };
  return in_parts(multiply, ks, ps);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Points Curves::combine_var(Element curve_a, const Numbers& as, const Points& ps, const Numbers& bs,
                                   const Points& qs) const try {
  const PointGroup group = state_->group(curve_a);
  const auto combine = [&](std::span<const Bytes> a, std::span<const CurvePoint> p, std::span<const Bytes> b,
                           std::span<const CurvePoint> q) {
    const PaddedScalars scalars(state_->field, {a, b});
    PointGroup::Points points = read_points(group.law().a2, p, "P");
    std::ranges::copy(read_points(group.law().a2, q, "Q"), std::back_inserter(points));
    return written_points(group.combinations_var(scalars.all(), points));
  };
  return in_parts(combine, as, ps, bs, qs);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Numbers Curves::multiply_x_var(Element curve_a, const Numbers& ks, const Numbers& xs) const try {
  const PointGroup group = state_->group(curve_a);
  const auto multiply = [&](std::span<const Bytes> k, std::span<const Bytes> part) {
    const PaddedScalars scalars(state_->field, {k});
    std::vector<std::optional<Fp2>> read;
    read.reserve(part.size());
    for (const Bytes& x : part) read.push_back(read_x(state_->field, x, "a point's x"));
    return detail::written_var(group.multiples_x_var(scalars.all(), read));
  };
  return in_parts(multiply, ks, xs);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Numbers Curves::ladder_var(Element curve_a, const Numbers& xps, const Numbers& xqs,
                                   const Numbers& xpqs, const Numbers& ms) const try {
  const PointGroup group = state_->group(curve_a);
  const core::Field& field = state_->field;
  const auto fraction = [&](const Bytes& x, std::string_view what) {
    const std::optional<Fp2> read = read_x(field, x, what);
    return read ? point_at(*read) : core::XPoint<Fp2>{one(field), Fp2(field)};
  };
  using Part = std::span<const Bytes>;
  const auto ladder = [&](Part xp, Part xq, Part xpq, Part m) {
    const PaddedScalars scalars(field, {m});
    std::vector<core::Ladders::Triple> triples;
    triples.reserve(m.size());
    for (std::size_t i = 0; i < m.size(); ++i) {
      triples.push_back({fraction(xp[i], "x(P)"), fraction(xq[i], "x(Q)"), fraction(xpq[i], "x(P - Q)")});
      if (!group.is_triple_var(triples.back()))
        support::refuse("x(P - Q) does not fit x(P) and x(Q) on this curve; give the x of their difference");
    }
    return detail::written_var(group.ladders_var(triples, scalars.all()));
  };
  return in_parts(ladder, xps, xqs, xpqs, ms);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Numbers Curves::isomorphisms_var(Element curve_a, Element other_a) const try {
  Numbers all;
  for (const Fp2& u :
       core::Isomorphisms(state_->curve(curve_a), state_->curve(other_a)).all_var(state_->root_finder))
    all.push_back(detail::written(u));
  return all;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Curves::Points Curves::transform_var(Element curve_a, Element other_a, Element u, const Points& ps) const
    try {
  const Fp2 a = state_->curve(curve_a);
  const core::Isomorphisms isomorphisms(a, state_->curve(other_a));
  const Fp2 chosen = detail::read_element(a.field(), u, "u");
  if (!isomorphisms.has_var(chosen))
    support::refuse("no isomorphism between these curves has this u; give one of those that were found");
  Points images;
  images.reserve(ps.size());
  for (const CurvePoint& p : ps)
    images.push_back(detail::written(isomorphisms.image(chosen, detail::read_point(a, p, "a point"))));
  return images;
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
