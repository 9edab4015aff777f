#include "strategies/trees/point_maker.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace esidh::strategies {
namespace {

/// Shorter branches would not repay the addition that merges them.
constexpr int least_branch_rows = 8;

template <class T>
int index_in(std::vector<T>& list, const T& item) {
  const auto found = std::find(list.begin(), list.end(), item);
  if (found != list.end()) return static_cast<int>(found - list.begin());
  list.push_back(item);
  return static_cast<int>(list.size()) - 1;
}

}  // namespace

PointMaker::PointMaker(TaskGraph& graph, const PhaseSpec& spec, const Method& method)
    : graph_(graph), spec_(spec), method_(method) {
  if (spec.start == Start::fixed_basis) start_curve_ = given(Given::Kind::start_curve);
  if (spec.start == Start::given_basis || spec.start == Start::given_kernel) {
    start_curve_ = given(Given::Kind::given_curve);
    if (spec.preparation) start_curve_ = add(task_of(*spec.preparation, 0, -1, 0, 0, start_curve_));
  }
  chain_curve_ =
      spec.fixed_step ? add(task_of(spec.fixed_step->codomain, 0, -1, 0, 0, start_curve_)) : start_curve_;
}

Value PointMaker::given(Given::Kind kind, int index, int weight) {
  return given_value(index_in(graph_.givens, {kind, index, weight}));
}

Value PointMaker::on_chain_curve(Value point) {
  return spec_.fixed_step ? add(task_of(spec_.fixed_step->evaluate, 0, -1, 0, 0, point, start_curve_))
                          : point;
}

Value PointMaker::plain_ladder(const Scalar& scalar, const PlainLadder& ladder) {
  const int index = index_in(graph_.scalars, scalar);
  const Value constants = given(Given::Kind::base_constants, index);
  Value state = given(Given::Kind::base_start, index);
  for (int bit = residue_bits({{scalar.ell, scalar.digits}}) - 1; bit >= 0; --bit)
    state = add(task_of(ladder.step, 0, -1, index, bit, state, constants));
  return add(task_of(ladder.finish, 0, -1, index, -1, state, constants));
}

Value PointMaker::kernel(int tree, int steps) {
  if (spec_.points.empty()) return spec_.one_tree ? given(Given::Kind::kernel) : given_kernel(tree);
  const SecretPoint& point = spec_.points[spec_.kernels[tree].point];
  const PrimePower& own = spec_.parts[tree];
  if (spec_.fixed_step || spec_.kernel_ladder) {
    const Scalar whole{point.basis, own.ell, own.exponent + (spec_.fixed_step ? spec_.fixed_step->digits : 0),
                       0};
    return on_chain_curve(spec_.kernel_ladder ? plain_ladder(whole, *spec_.kernel_ladder) : ladder(whole));
  }

  const bool by_comb = uses_combs(spec_, method_);
  Value value = no_value;
  if (point.residue == only(tree)) {
    const int digits = digits_of(spec_.run(tree), steps);
    value = secret_point({point.basis, own.ell, digits, by_comb ? own.exponent - digits : 0});
    if (!by_comb) value = multiplied(value, spec_.run(tree).main, spec_.run(tree).count - steps);
  } else if (by_comb || point.residue.count() == spec_.parts.size()) {
    value = secret_point({point.basis, 2, residue_bits(spec_.parts), 0});
  } else {
    value = secret_point(
        {point.basis, 2, residue_bits(chosen_from(spec_.parts, point.residue)), 0, point.residue});
  }
  return spec_.one_tree ? value : without_cofactor(value, tree);
}

/// The kernels that come from one secret point are the leaves of a balanced tree. Each node of it multiplies
/// by what all the cofactors below it have in common, so n kernels take about log n multiplications by the
/// degree.
Value PointMaker::without_cofactor(Value point, int part) {
  std::vector<int> sharing;
  for (int other = 0; other < std::ssize(spec_.kernels); ++other) {
    if (spec_.kernels[other].point == spec_.kernels[part].point) sharing.push_back(other);
  }
  Parts cleared;
  for (std::span<const int> below = sharing;;) {
    Parts common = ~cleared;
    for (const int other : below) common &= spec_.kernels[other].cofactor;
    point = times_parts(point, common);
    if (below.size() == 1) return point;
    cleared |= common;
    const std::size_t half = below.size() / 2;
    below = part < below[half] ? below.first(half) : below.subspan(half);
  }
}

Value PointMaker::times_parts(Value point, const Parts& parts) {
  for (std::size_t part = 0; part < spec_.parts.size(); ++part) {
    if (!parts[part]) continue;
    const auto [made, is_new] = times_part_.try_emplace({point, part}, point);
    for (const int degree : is_new ? step_degrees({spec_.parts[part]}) : std::vector<int>())
      made->second = multiplied(made->second, degree, 1);
    point = made->second;
  }
  return point;
}

Value PointMaker::multiplied(Value point, int degree, int times) {
  for (int i = 0; i < times; ++i) {
    // Only the multiples of a given generator are numbered, since only they have names in a list of tasks.
    const int position = !spec_.points.empty() ? 0 : point < 0 ? 1 : graph_.tasks[point].position + 1;
    point = add(task_of(Op::multiply_first, degree, -1, 0, position, point, start_curve_));
  }
  return point;
}

Value PointMaker::side_multiple(int index) {
  Value point = given(Given::Kind::side_point, index);
  for (const int degree : step_degrees(spec_.side_points[index])) point = multiplied(point, degree, 1);
  return point;
}

/// The given generator times all later parts.
Value PointMaker::given_kernel(int part) {
  if (given_kernels_.empty()) {
    given_kernels_.assign(spec_.parts.size(), given(Given::Kind::kernel));
    for (std::size_t i = spec_.parts.size() - 1; i > 0; --i) {
      given_kernels_[i - 1] = times_parts(given_kernels_[i], only(i));
    }
  }
  return given_kernels_[part];
}

Value PointMaker::secret_point(const Scalar& scalar) {
  const auto made =
      std::find_if(points_.begin(), points_.end(), [&](const auto& each) { return each.first == scalar; });
  if (made != points_.end()) return made->second;
  return points_.emplace_back(scalar, uses_combs(spec_, method_) ? comb(scalar) : ladder(scalar)).second;
}

Value PointMaker::comb(const Scalar& scalar) {
  const int index = index_in(graph_.scalars, scalar);
  const int width = comb_width(scalar.ell);
  const int last_row = (scalar.shift + scalar.digits - 1) / width;
  const Value sum = comb_sum(index, Given::Kind::comb_start, 1, scalar.shift / width, last_row);
  return add(task_of(Op::comb_finish, scalar.ell, -1, index, last_row, sum));
}

/// The halves of a tree have the weights 2w and -w, so that they are never equal or opposite.
Value PointMaker::comb_sum(int scalar, Given::Kind start, int weight, int first_row, int end_row) {
  if (spec_.comb_trees && end_row - first_row >= 2 * least_branch_rows) {
    const int middle = (first_row + end_row) / 2;
    const Value low = comb_sum(scalar, start, 2 * weight, first_row, middle);
    const Value high = comb_sum(scalar, Given::Kind::comb_branch, -weight, middle, end_row);
    return add(task_of(Op::comb_merge, 0, -1, scalar, middle, low, high));
  }
  Value sum = given(start, scalar, weight);
  for (int row = first_row; row < end_row; ++row)
    sum = add(task_of(Op::comb_add, graph_.scalars[scalar].ell, -1, scalar, row, sum));
  return sum;
}

std::vector<Value>& PointMaker::stream(std::vector<Stream>& streams, const Scalar& key, Given::Kind start,
                                       int scalar) {
  const auto found =
      std::find_if(streams.begin(), streams.end(), [&](const Stream& each) { return each.key == key; });
  if (found != streams.end()) return found->values;
  streams.push_back({key, {given(start, scalar)}});
  return streams.back().values;
}

/// The right-to-left ladder. In base 2 a short ladder is the beginning of the long one. If the ladder is
/// split, its doublings of Q serve every ladder on the basis. If not, each waits for the addition before it.
Value PointMaker::ladder(Scalar scalar) {
  const int bits = residue_bits({{scalar.ell, scalar.digits}});
  if (scalar.ell == 2 && scalar.modulus.none()) scalar.digits = std::max(bits, residue_bits(spec_.parts));
  const int index = index_in(graph_.scalars, scalar);
  const bool is_split = method_.uses(Device::split_ladder);
  std::vector<Value>& powers =
      stream(doublings_, is_split ? Scalar{scalar.basis} : scalar, Given::Kind::basis_q, index);
  std::vector<Value>& states = stream(ladders_, scalar, Given::Kind::ladder_start, index);
  for (int bit = static_cast<int>(states.size()) - 1; bit < bits; ++bit) {
    if (bit == static_cast<int>(powers.size())) {
      powers.push_back(add(task_of(Op::ladder_double, 0, -1, index, bit, powers.back(), start_curve_,
                                   is_split ? no_value : states.back())));
    }
    states.push_back(add(task_of(Op::ladder_add, 0, -1, index, bit, states.back(), powers[bit])));
  }
  Value point = add(task_of(Op::ladder_finish, 0, -1, index, bits, states[bits]));
  for (const int degree : step_degrees(spec_.surplus)) point = multiplied(point, degree, 1);
  return point;
}

}  // namespace esidh::strategies
