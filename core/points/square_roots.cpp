#include "core/points/square_roots.hpp"

#include "core/compiler/lockstep.hpp"
#include "core/curves/formula_io.hpp"
#include "core/field/square_root.hpp"

namespace esidh::core {

SquareRoots::SquareRoots(const Field& field)
    : field_(field),
      square_(compile(field, [](Arguments in) { return Symbols{square(in.a.element())}; })
                  .packed(field.form().width())),
      multiply_(compile(field, [](Arguments in) {
                  return Symbols{in.a.element() * in.b.element()};
                }).packed(field.form().width())) {
  // The lanes compute in Fp2, where a square on limbs takes two products in Fp.
  const auto width = static_cast<std::size_t>(field.form().width());
  while (least_for_lanes_ <= width &&
         2 * square_.price(static_cast<int>(least_for_lanes_)) >=
             field.scalar_prices().sqr * static_cast<std::int64_t>(least_for_lanes_))
    ++least_for_lanes_;
}

void SquareRoots::raise_in_lanes(std::span<Fp> elements) const {
  Lockstep lanes(field_, elements.size(), RootPower::places, {&square_, &multiply_});
  for (int item = 0; const Fp& element : elements) lanes.set(item++, 0, complex(element, Fp(field_)));
  const int result = field_.root_power().run(
      [&](int out, int a, int b) { lanes.run(a == b ? square_ : multiply_, out, {a, b}); });
  for (int item = 0; Fp & element : elements) element = real(lanes.get(item++, result));
}

void SquareRoots::raise(std::span<Fp> elements) const {
  in_lane_groups(field_, elements.size(), [&](std::size_t first, std::size_t size) {
    const std::span group = elements.subspan(first, size);
    if (size >= least_for_lanes_) return raise_in_lanes(group);
    for (Fp& element : group) element = raised(element);
  });
}

std::vector<Fp2> SquareRoots::of(std::span<const Fp2> squares) const {
  std::vector<PendingRoot> pending(squares.begin(), squares.end());
  std::vector<Fp> powers(squares.size());
  const auto raise_bases = [&] {
    std::ranges::transform(pending, powers.begin(), &PendingRoot::base);
    raise(powers);
  };
  raise_bases();
  for (std::size_t i = 0; i < pending.size(); ++i) pending[i].take_first_power(powers[i]);
  raise_bases();
  std::vector<Fp2> roots(squares.size());
  std::ranges::transform(pending, powers, roots.begin(), &PendingRoot::root_by_second_power);
  return roots;
}

}  // namespace esidh::core
