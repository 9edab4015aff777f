#include "core/curves/large_programs.hpp"

#include <limits>

#include "core/compiler/sequencer.hpp"
#include "core/curves/formula_io.hpp"
#include "core/formulas/square_root_velu.hpp"

namespace esidh::core {
namespace {

using Value = Sequencer::Value;

/// Baby steps and shares begin with the three points from which the next giant step follows: the stride, the
/// last giant step but one, and the last.
constexpr int seed_elements = 3 * point_elements;

/// A product of `count` factors is this many shorter ones, which share the lanes. Each one more costs a
/// merge.
int side_by_side(const Field& field, int count = std::numeric_limits<int>::max()) {
  return count >= 8 && field.form().full_pack() >= 4 ? 4 : 2;
}

Symbols elements_of(Argument& from, int count) {
  Symbols elements;
  while (std::ssize(elements) < count) elements.push_back(from.element());
  return elements;
}

template <class F = Symbol>
std::vector<BabyStep<F>> read_babies(Argument& from, int count) {
  std::vector<BabyStep<F>> babies;
  while (std::ssize(babies) < count)
    babies.push_back({from.element(), from.element(), from.element(), from.element(), from.element()});
  return babies;
}

template <class F = Symbol>
GiantStep<F> read_giant(Argument& from, int babies) {
  GiantStep<F> giant{from.element(), from.element(), {}};
  for (const Symbol& power : elements_of(from, GiantStep<F>::powers_for(babies)))
    giant.powers.push_back(power);
  return giant;
}

/// Where the powers of a share's giant step start. Each has an inverse, y and the top power before them.
Value giant_in(Value powers, int index, int babies) {
  return powers.from(index * (3 + GiantStep<Symbol>::powers_for(babies)) + 1);
}

PolynomialPair<Symbol> read_pair(Argument& from, int babies) {
  return {elements_of(from, babies + 1), elements_of(from, babies + 1)};
}

Symbols joined(Symbols first, const Symbols& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

template <class F>
Symbols termwise_product(const XPoint<F>& a, const XPoint<F>& b) {
  return flat(XPoint<F>{a.x * b.x, a.z * b.z});
}

/// A product times the factors that a point of the rest has at p.
template <class F>
Symbols with_rest_factor(const XPoint<Symbol>& rest, const XPoint<F>& p, const XPoint<F>& product) {
  const Folded<F> k = folded(XPoint<F>{rest.x, rest.z});
  return termwise_product(crossed(p.x + p.z, p.x - p.z, k.sum, k.diff), product);
}

/// A point or a product in a sequence. The formulas that are templates compute with it by calling programs.
struct Called {
  Sequencer* sequencer;
  const LargeFormulas* formulas;
  Value value;

  [[nodiscard]] Called then(const Program& program, Value second = {}, Value third = {}) const {
    return with(sequencer->call(program, value, second, third));
  }
  [[nodiscard]] Called with(Value other) const { return {sequencer, formulas, other}; }
};

Called doubled(const Called& p, Value curve) { return p.then(p.formulas->doubling, curve); }
Called added(const Called& p, const Called& q, const Called& difference) {
  return p.then(p.formulas->addition, q.value, difference.value);
}
Called square(const Called& a) { return a.then(a.formulas->squaring); }
Called operator*(const Called& a, const Called& b) { return a.then(a.formulas->merging, b.value); }

/// Compiles `body`, which gets the three arguments and returns the results.
template <class Body>
Program sequence(const LargeFormulas& formulas, Body body, std::vector<Sequencer::Pack> packs = {}) {
  if (formulas.ladder_step)
    packs.push_back({&formulas.addition, &formulas.doubling, 2, formulas.ladder_step});
  Sequencer sequencer(formulas.field, std::move(packs));
  const auto argument = [&](int number) {
    return Called{&sequencer, &formulas, Sequencer::argument(number)};
  };
  std::vector<Value> results;
  for (const Called& result : body(argument(0), argument(1), argument(2))) results.push_back(result.value);
  return sequencer.compile(results);
}

/// Multiplies `start` by `count` factors, where take(i, product) takes one in.
template <class Take>
Called product_over(int count, const Called& start, Take take) {
  const int runs = std::clamp(count, 1, side_by_side(start.formulas->field, count));
  std::vector products(runs, start.with(Sequencer::ones()));
  products[0] = start;
  for (int i = 0; i < count; ++i) products[i % runs] = take(i, products[i % runs].value);
  for (std::size_t next = 0; next + 1 < products.size(); next += 2)
    products.push_back(products[next] * products[next + 1]);
  return products.back();
}

/// Continues two points that are a stride apart until there are `count`. Later points are several strides
/// from the ones that they come from, so that as many additions are independent.
std::vector<Called> progression(const Called& first, const Called& second, Called stride, Value curve,
                                int count) {
  const Value first_stride = stride.value;
  const int most_strides = first.value == first_stride ? 4 : side_by_side(first.formulas->field);
  std::vector points{first, second};
  for (int next = 2, strides = 1; next < count; ++next) {
    if (next == 4 * strides && strides < most_strides && count >= 2 * next) {
      // Points that start at the stride have its double among them.
      stride = first.value == first_stride ? points[2 * strides - 1] : doubled(stride, curve);
      strides *= 2;
    }
    points.push_back(added(points[next - strides], stride, points[next - 2 * strides]));
  }
  return points;
}

Program baby_steps_program(const LargeFormulas& formulas, int babies) {
  return sequence(formulas, [&](const Called& kernel, const Called& curve, const Called&) {
    const Called two = doubled(kernel, curve.value);
    std::vector odd = progression(kernel, kernel, two, curve.value, babies + 1);
    odd.erase(odd.begin());
    // The giant steps before the first are -6bK and -2bK.
    const Called last = added(odd[babies / 2], odd[babies / 2 - 1], two);
    const Called stride = doubled(last, curve.value);
    std::vector results{stride, added(stride, last, last), last};
    for (const Called& point : odd) results.push_back(point.then(formulas.baby, curve.value));
    return results;
  });
}

Program giant_steps_program(const LargeFormulas& formulas, int giants) {
  return sequence(formulas, [&](const Called& stride, const Called& curve, const Called&) {
    const std::vector points =
        progression(stride.with(stride.value.from(point_elements)),
                    stride.with(stride.value.from(2 * point_elements)), stride, curve.value, giants + 2);
    std::vector results{stride.then(formulas.copy),
                        giants > 1 ? points[giants] : points[1].then(formulas.copy), points.back()};
    for (int i = 2; i < giants; ++i) results.push_back(points[i]);
    return results;
  });
}

/// The inverses of two or four elements, by one inversion.
std::vector<Value> inverses_of(const std::vector<Value>& elements, const Called& any) {
  const LargeFormulas& formulas = *any.formulas;
  const auto call = [&](const Program& program, Value a, Value b, Value c = {}) {
    return any.sequencer->call(program, a, b, c);
  };
  if (elements.size() == 2) {
    const Value both = call(formulas.inverses, elements[0], elements[1]);
    return {both, both.from(1)};
  }
  const std::vector<Value> of_pairs = inverses_of({call(formulas.element_product, elements[0], elements[1]),
                                                   call(formulas.element_product, elements[2], elements[3])},
                                                  any);
  std::vector<Value> inverses(4);
  for (int i = 0; i < 4; ++i) inverses[i] = call(formulas.element_product, elements[i ^ 1], of_pairs[i / 2]);
  return inverses;
}

/// Montgomery's trick makes w and y of all giant steps with one inversion, in runs that share the lanes.
Program giant_powers_program(const LargeFormulas& formulas, const Program& giant, int giants) {
  return sequence(formulas, [&](const Called& share, const Called&, const Called&) {
    const Value first = share.value.from(giants > 1 ? point_elements : 2 * point_elements);
    const int runs = side_by_side(formulas.field, giants);
    std::vector running(runs, Sequencer::ones());
    std::vector<Called> steps;
    for (int i = 0; i < giants; ++i) {
      steps.push_back(share.with(first.from(i * point_elements)).then(formulas.fractions, running[i % runs]));
      running[i % runs] = steps.back().value;
    }
    running = inverses_of(running, share);
    for (int i = giants - 1; i >= 0; --i) {
      steps[i] = steps[i].then(giant, running[i % runs]);
      running[i % runs] = steps[i].value;
    }
    return steps;
  });
}

/// It has at least one point, so that it is never empty.
Program rest_steps_program(const LargeFormulas& formulas, int rest) {
  return sequence(formulas, [&](const Called& kernel, const Called& curve, const Called&) {
    const Called two = doubled(kernel, curve.value);
    return rest <= 1 ? std::vector{two} : progression(two, doubled(two, curve.value), two, curve.value, rest);
  });
}

/// In lanes the giant steps are independent, and a balanced tree multiplies their factors. Otherwise each
/// multiplies the product so far, which spares its factors a reduction.
Program resultant_program(const LargeFormulas& formulas, const Program& factor,
                          const Program::Code& in_each_lane, KernelLayout layout) {
  std::vector<Sequencer::Pack> packs;
  if (in_each_lane) packs.push_back({&factor, &factor, formulas.field.form().width(), in_each_lane});
  const auto body = [&](const Called& powers, const Called& polynomials, const Called&) {
    std::vector products{powers.with(Sequencer::ones())};
    for (int i = 0; i < layout.giants; ++i) {
      const Called giant = powers.with(giant_in(powers.value, i, layout.babies));
      products.push_back(
          giant.then(factor, polynomials.value, in_each_lane ? Value() : products.back().value));
    }
    for (std::size_t next = 0; in_each_lane && next + 1 < products.size(); next += 2)
      products.push_back(products[next] * products[next + 1]);
    return std::array{products.back()};
  };
  return sequence(formulas, body, std::move(packs));
}

/// Compiles `body`, which gets a sequencer and the three arguments, and returns the result.
template <class Body>
Program tangent_sequence(const Field& field, Body body) {
  Sequencer sequencer(field);
  return sequencer.compile(
      {body(sequencer, Sequencer::argument(0), Sequencer::argument(1), Sequencer::argument(2))});
}

}  // namespace

LargeFormulas::ForBabies::ForBabies(const Field& field, int babies) {
  giant = compile(field, [&](Arguments in) {
    const Symbols fraction = elements_of(in.a, 4);
    const Symbol inverted = in.b.element();
    const auto step = GiantStep<Symbol>::at(fraction[2] * inverted, fraction[3] * inverted, babies);
    return joined({fraction[1] * inverted, step.y, step.top}, step.powers);
  });
  polynomials = compile(field, [&](Arguments in) {
    const XPoint<Symbol> p = in.a.point();
    const auto pair = PolynomialPair<Symbol>::for_point(p, read_babies(in.b, babies), in.c.element());
    return joined(pair.first, pair.second);
  });
  curve_polynomials = compile(field, [&](Arguments in) {
    const auto pair = PolynomialPair<Symbol>::for_curve(read_babies(in.a, babies), in.b.element());
    return joined(pair.first, pair.second);
  });
  const auto given = [&](const XPoint<Symbol>& own, Argument& product) {
    return field.form().in_lanes() ? flat(own) : termwise_product(own, product.point());
  };
  factor = compile(field, [&](Arguments in) {
    return given(read_giant(in.a, babies).factors_of(read_pair(in.b, babies)), in.c);
  });
  curve_factor = compile(field, [&](Arguments in) {
    return given(read_giant(in.a, babies).values_of(read_pair(in.b, babies)), in.c);
  });
  giant = giant.packed(side_by_side(field));
  for (Program* program : {&factor, &curve_factor}) *program = program->packed(2);
  if (!field.form().in_lanes()) return;
  factors = factor.in_each_lane(1);
  curve_factors = curve_factor.in_each_lane(1);
}

LargeFormulas::LargeFormulas(const Field& of) : field(of) {
  copy = compile(field, [](Arguments in) { return flat(in.a.point()); });
  doubling = multiplication_program(field, 2, Form::montgomery, false);
  addition =
      compile(field, [](Arguments in) { return flat(added(in.a.point(), in.b.point(), in.c.point())); });
  baby = compile(field, [](Arguments in) {
    const auto step = BabyStep<Symbol>::at(in.a.point(), in.b.curve());
    return Symbols{step.slope_sum, step.offset_sum, step.slope_diff, step.offset_diff, step.odd};
  });
  // This gives the product up to its own denominator, that denominator, and the numerators of w and y over
  // the former.
  fractions = compile(field, [](Arguments in) {
    const Squares<Symbol> squares(in.a.point());
    const Symbol before = in.b.element();
    const Symbol denominator = squares.sum - squares.diff;
    return Symbols{before * denominator, denominator, before * (squares.sum + squares.diff),
                   before * squares.mixed};
  });
  inverses = compile(field, [](Arguments in) {
    const Symbol first = in.a.element();
    const Symbol second = in.b.element();
    const Symbol both = inverse(first * second);
    return Symbols{both * second, both * first};
  });
  element_product = compile(field, [](Arguments in) { return Symbols{in.a.element() * in.b.element()}; });
  squaring =
      compile(field, [](Arguments in) { return Symbols{square(in.a.element()), square(in.a.element())}; });
  merging = compile(field, [](Arguments in) { return termwise_product(in.a.point(), in.b.point()); });
  factor =
      compile(field, [](Arguments in) { return with_rest_factor(in.a.point(), in.b.point(), in.c.point()); });
  curve_factor = compile(field, [](Arguments in) {
    const Folded<Symbol> k = folded(in.a.point());
    return termwise_product(XPoint<Symbol>{k.sum, k.diff}, in.b.point());
  });
  from_curve = compile(field, [](Arguments in) {
    const Curve<Symbol> curve = in.a.curve();
    return Symbols{curve.a_plus, curve.a_minus};
  });
  to_curve = compile_constants(field, [](Arguments in) {
    const XPoint<Symbol> both = in.a.point();
    return flat(curve_from(both.x, both.z));
  });
  for (Program* program : {&addition, &baby, &merging, &element_product})
    *program = program->packed(field.form().full_pack());
  if (field.form().in_lanes())
    ladder_step = Program::pack_of(std::array<const Program*, 2>{&addition, &doubling});
  for (Program* program : {&fractions, &factor, &curve_factor})
    *program = program->packed(side_by_side(field));
}

Program large_multiplication(const LargeFormulas& formulas, int degree) {
  return sequence(formulas, [&](const Called& p, const Called& curve, const Called&) {
    return std::array{by_ladder(p, degree, curve.value)};
  });
}

LargePrograms::LargePrograms(LargeFormulas& formulas, int degree)
    : layout(KernelLayout::for_degree(degree)), merge(formulas.merging) {
  const LargeFormulas::ForBabies& own = formulas.for_babies(layout.babies);
  baby_steps = baby_steps_program(formulas, layout.babies);
  giant_steps = giant_steps_program(formulas, layout.giants);
  giant_powers = giant_powers_program(formulas, own.giant, layout.giants);
  rest_steps = rest_steps_program(formulas, layout.rest);
  resultant = resultant_program(formulas, own.factor, own.factors, layout);
  curve_resultant = resultant_program(formulas, own.curve_factor, own.curve_factors, layout);

  polynomials = sequence(formulas, [&](const Called& p, const Called& babies, const Called&) {
    return std::array{p.then(own.polynomials, babies.value.from(seed_elements), Sequencer::ones())};
  });
  curve_polynomials = sequence(formulas, [&](const Called& babies, const Called&, const Called&) {
    return std::array{
        babies.with(babies.value.from(seed_elements)).then(own.curve_polynomials, Sequencer::ones())};
  });
  evaluate = sequence(formulas, [&](const Called& p, const Called& rest, const Called& shares) {
    const Called all = product_over(layout.rest, shares, [&](int i, Value product) {
      return rest.with(rest.value.from(i * point_elements)).then(formulas.factor, p.value, product);
    });
    return std::array{p * square(all)};
  });
  codomain = sequence(formulas, [&](const Called& rest, const Called& curve, const Called& shares) {
    const Called all = product_over(layout.rest, shares, [&](int i, Value product) {
      return rest.with(rest.value.from(i * point_elements)).then(formulas.curve_factor, product);
    });
    return std::array{joint_power(curve.then(formulas.from_curve), degree, all).then(formulas.to_curve)};
  });
}

LargeTangentFormulas::ForBabies::ForBabies(const Field& field, int babies) {
  using F = Dual<Symbol>;
  polynomials = compile(field, [&](Arguments in) {
    const Symbol unit = in.c.element();
    const auto pair = PolynomialPair<F>::for_point(in.a.tangent(), read_babies<F>(in.b, babies), unit);
    Symbols all;
    for (const Polynomial<F>& polynomial : {pair.first, pair.second}) {
      // NOLINTNEXTLINE(misc-redundant-expression)
      for (const F& each : polynomial) all.insert(all.end(), {each.value, each.slope.value_or(unit - unit)});
    }
    return all;
  });
  factor = compile(field, [&](Arguments in) {
    PolynomialPair<F> pair;
    for (Polynomial<F>* polynomial : {&pair.first, &pair.second}) {
      while (std::ssize(*polynomial) <= babies) polynomial->push_back(in.b.dual());
    }
    return termwise_product(read_giant<F>(in.a, babies).factors_of(pair), in.c.tangent());
  });
}

LargeTangentFormulas::LargeTangentFormulas(const Field& of) : field(of) {
  factor = compile(
      field, [](Arguments in) { return with_rest_factor(in.a.point(), in.b.tangent(), in.c.tangent()); });
  finish = compile(field, [](Arguments in) {
    const Tangent<Symbol> all = in.b.tangent();
    return termwise_product(in.a.tangent(), {square(all.x), square(all.z)});
  });
}

LargeTangentPrograms::LargeTangentPrograms(LargeTangentFormulas& formulas, int degree) {
  const KernelLayout layout = KernelLayout::for_degree(degree);
  const LargeTangentFormulas::ForBabies& own = formulas.for_babies(layout.babies);
  polynomials = tangent_sequence(formulas.field, [&](Sequencer& sequencer, Value p, Value babies, Value) {
    return sequencer.call(own.polynomials, p, babies.from(seed_elements), Sequencer::ones());
  });
  resultant =
      tangent_sequence(formulas.field, [&](Sequencer& sequencer, Value powers, Value pair, Value product) {
        for (int i = 0; i < layout.giants; ++i)
          product = sequencer.call(own.factor, giant_in(powers, i, layout.babies), pair, product);
        return product;
      });
  evaluate = tangent_sequence(formulas.field, [&](Sequencer& sequencer, Value p, Value rest, Value product) {
    for (int i = 0; i < layout.rest; ++i)
      product = sequencer.call(formulas.factor, rest.from(i * point_elements), p, product);
    return sequencer.call(formulas.finish, p, product);
  });
}

}  // namespace esidh::core
