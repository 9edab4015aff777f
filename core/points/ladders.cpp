#include "core/points/ladders.hpp"

#include "core/compiler/lockstep.hpp"
#include "core/curves/formula_io.hpp"

namespace esidh::core {
namespace {

/// The places of a ladder. A step reads one pair of points, and writes the other.
enum LadderPlace { even_pair = 0, odd_pair = 4, difference_place = 8, curve_place = 10, ladder_places = 13 };

int pair_before(int step) { return step % 2 == 0 ? even_pair : odd_pair; }

Program ladder_step(const Field& field, bool has_affine_difference) {
  const auto formula = [&](Arguments in) {
    const XPoint<Symbol> p = in.a.point();
    const XPoint<Symbol> q = in.a.point();
    const XPoint<Symbol> twofold = doubled(p, in.c.start_curve(2));
    const XPoint<Symbol> sum = added(p, q, has_affine_difference ? in.b.affine_x() : in.b.point());
    return Symbols{twofold.x, twofold.z, sum.x, sum.z};
  };
  return compile(field, formula).packed(field.form().full_pack());
}

/// Ladders that fill the lanes at most once.
class LadderGroup {
 public:
  LadderGroup(const Field& field, const Program& step, std::span<const ScalarBytes> scalars,
              const Fp2& a_plus)
      : step_(step), scalars_(scalars), lanes_(field, scalars.size(), ladder_places, {&step}) {
    // The doubling reads only A + 2C of a curve with 4C = 1.
    for (int item = 0; item < std::ssize(scalars); ++item) lanes_.set(item, curve_place, a_plus);
  }

  [[nodiscard]] int bits() const { return 8 * static_cast<int>(scalars_[0].size()); }

  void set(int item, int place, const XPoint<Fp2>& p) {
    lanes_.set(item, place, p.x);
    lanes_.set(item, place + 1, p.z);
  }
  [[nodiscard]] XPoint<Fp2> get(int item, int place) const {
    return {lanes_.get(item, place), lanes_.get(item, place + 1)};
  }

  /// Swaps two points where a bit differs from the one below it. Those beyond the scalar count as `beyond`.
  void swap_at(int bit, Limb beyond, int first, int second) {
    std::array<Limb, fp_asm::max_width> masks{};
    for (std::size_t item = 0; item < scalars_.size(); ++item) {
      const auto at = [&](int place) {
        return place < 0 || place >= bits() ? beyond : Limb{scalars_[item][place / 8]} >> (place % 8) & 1;
      };
      masks[item] = mask_of(at(bit) ^ at(bit - 1));
    }
    lanes_.swap(first, second, point_elements, masks);
  }
  void take_step(int number) {
    lanes_.run(step_, pair_before(number + 1), {pair_before(number), difference_place, curve_place});
  }

 private:
  const Program& step_;
  std::span<const ScalarBytes> scalars_;
  Lockstep lanes_;
};

}  // namespace

Ladders::Ladders(const Field& field)
    : field_(field),
      quarter_(inverse_var(fp2_var(field, {4, 0}))),
      step_(ladder_step(field, false)),
      step_with_affine_difference_(ladder_step(field, true)) {}

/// The pair is [n]P and [n + 1]P for the high bits n, with the one that the next bit doubles first.
std::vector<std::array<XPoint<Fp2>, 2>> Ladders::multiples(const Fp2& a, std::span<const Fp2> xs,
                                                           std::span<const ScalarBytes> ks) const {
  std::vector<std::array<XPoint<Fp2>, 2>> results;
  results.reserve(xs.size());
  in_lane_groups(field_, xs.size(), [&](std::size_t first, std::size_t size) {
    LadderGroup group(field_, step_with_affine_difference_, ks.subspan(first, size),
                      (a + twice(one(field_))) * quarter_);
    for (int item = 0; const Fp2& x : xs.subspan(first, size)) {
      group.set(item, even_pair, {one(field_), Fp2(field_)});
      group.set(item, even_pair + point_elements, point_at(x));
      group.set(item++, difference_place, point_at(x));
    }
    for (int step = 0; step <= group.bits(); ++step) {
      group.swap_at(group.bits() - step, 0, pair_before(step), pair_before(step) + point_elements);
      if (step < group.bits()) group.take_step(step);
    }
    for (int item = 0; std::cmp_less(item, size); ++item)
      results.push_back({group.get(item, even_pair), group.get(item, even_pair + point_elements)});
  });
  return results;
}

/// Beside [2^i]Q, it holds R = P + [low bits]Q and R - [2^i]Q. A 1 adds [2^i]Q to the former, and a 0
/// subtracts it from the latter. The other one is the difference.
std::vector<XPoint<Fp2>> Ladders::sums(const Fp2& a, std::span<const Triple> triples,
                                       std::span<const ScalarBytes> ms) const {
  std::vector<XPoint<Fp2>> results;
  results.reserve(triples.size());
  in_lane_groups(field_, triples.size(), [&](std::size_t first, std::size_t size) {
    LadderGroup group(field_, step_, ms.subspan(first, size), (a + twice(one(field_))) * quarter_);
    for (int item = 0; const auto& [p, q, difference] : triples.subspan(first, size)) {
      group.set(item, even_pair, q);
      group.set(item, even_pair + point_elements, p);
      group.set(item++, difference_place, difference);
    }
    for (int step = 0; step <= group.bits(); ++step) {
      group.swap_at(step, 1, pair_before(step) + point_elements, difference_place);
      if (step < group.bits()) group.take_step(step);
    }
    for (int item = 0; std::cmp_less(item, size); ++item)
      results.push_back(group.get(item, even_pair + point_elements));
  });
  return results;
}

}  // namespace esidh::core
