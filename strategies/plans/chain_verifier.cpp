// The verifier's check of what a plan computes.

#include <algorithm>
#include <map>
#include <utility>

#include "strategies/plans/verifier.hpp"

namespace esidh::strategies {
namespace {

/// What is known of a value: its curve and, for a secret point, the exponent of each part in its order.
struct Meaning {
  int curve = 0;
  std::vector<int> order;
  enum {
    is_point,
    is_isogeny,
    is_curve,
    is_babies,
    is_giants,
    is_powers,
    is_polynomials,
    is_product
  } kind = is_point;
  int surplus = 0;  ///< The multiplications by other primes that it still needs.
  // A piece covers the shares from `first_share` up to `end_share`, for this point or else for the codomain.
  int first_share = 0;
  int end_share = 0;
  Value point = no_value;
  bool is_side_point = false;
};

/// What a comb's sum holds: the rows from `first_row` up to `end_row`, and this multiple of P.
struct CombSum {
  int scalar = -1;
  int weight = 0;
  bool has_offsets = false;
  int first_row = -1;
  int end_row = -1;

  bool operator==(const CombSum&) const = default;
};

/// Each comb must take in each of its rows, its offsets and P once, and merge no equal or opposite sums.
std::optional<std::string> find_comb_fault(const TaskGraph& graph) {
  std::map<Value, CombSum> sums;
  for (int index = 0; index < std::ssize(graph.givens); ++index) {
    const auto [kind, scalar, weight] = graph.givens[index];
    if (kind == Given::Kind::comb_start || kind == Given::Kind::comb_branch)
      sums[given_value(index)] = {scalar, weight, kind == Given::Kind::comb_start};
  }
  for (Value index = 0; index < std::ssize(graph.tasks); ++index) {
    const Task& task = graph.tasks[index];
    if (task.op < Op::comb_add || task.op > Op::comb_finish) continue;
    CombSum& sum = sums[index] = sums[task.inputs[0]];
    const CombSum more = task.op == Op::comb_merge
                             ? sums[task.inputs[1]]
                             : CombSum{task.scalar, 0, false, task.position, task.position + 1};
    if (sum.first_row < 0) sum.first_row = sum.end_row = more.first_row;
    if (more.scalar != sum.scalar || more.has_offsets || more.first_row != sum.end_row)
      return fault_of(index, "adds the wrong rows of a comb");
    if (std::abs(more.weight) == std::abs(sum.weight))
      return fault_of(index, "may add equal or opposite points");
    sum.weight += more.weight;
    sum.end_row = more.end_row;
    const Scalar& scalar = graph.scalars[sum.scalar];
    const int width = comb_width(scalar.ell);
    const CombSum whole{sum.scalar, 1, true, scalar.shift / width,
                        (scalar.shift + scalar.digits - 1) / width + 1};
    if (task.op == Op::comb_finish && sum != whole) return fault_of(index, "ends a comb that is not whole");
  }
  return std::nullopt;
}

class ChainChecker {
 public:
  ChainChecker(const Plan& plan, const PhaseSpec& spec)
      : graph_(plan.graph), spec_(spec), degrees_(step_degrees(spec.parts, spec.dimension)) {}

  std::optional<std::string> check() {
    for (std::size_t index = 0; index < graph_.tasks.size(); ++index) {
      const Task& task = graph_.tasks[index];
      Meaning value = meaning(task.inputs[0]);
      if (const char* what = apply(task, value)) return fault_of(index, what);
      meanings_.push_back(value);
    }
    const bool whole = spec_.start == Start::bare ? bare_chain_is_whole() : ends_on_last_curve();
    if (!whole) return "the chain stops short of its last curve";
    if (!has_side_outputs()) return "an output beside the chain is not the multiple that was asked for";
    return std::nullopt;
  }

 private:
  [[nodiscard]] int first_curve() const { return spec_.fixed_step ? -1 : 0; }
  [[nodiscard]] int last_curve() const { return static_cast<int>(degrees_.size()); }

  [[nodiscard]] Meaning of_parts(const Parts& parts) const {
    Meaning point;
    for (std::size_t i = 0; i < spec_.parts.size(); ++i) {
      point.order.push_back(parts[i] ? spec_.parts[i].exponent : 0);
    }
    return point;
  }

  [[nodiscard]] Meaning meaning(Value value) const {
    if (value >= 0) return meanings_[value];
    if (value == no_value) return {};
    const Given::Kind kind = graph_.givens[given_index(value)].kind;
    if (kind == Given::Kind::start_curve || kind == Given::Kind::given_curve)
      return {first_curve(), {}, Meaning::is_curve};
    if (kind == Given::Kind::rider) return {first_curve(), {}};
    if (kind == Given::Kind::side_point) return {.curve = first_curve(), .order = {}, .is_side_point = true};
    return kind == Given::Kind::kernel ? of_parts(~Parts()) : Meaning{};
  }

  /// Divides a point's order by a degree. False if that does not divide it.
  bool divide(Meaning& point, int degree) const {
    for (std::size_t i = 0; i < point.order.size(); ++i) {
      if (degree % spec_.parts[i].ell == 0) return (point.order[i] -= step_kind(degree).digits) >= 0;
    }
    return false;
  }

  [[nodiscard]] bool is_leaf(Meaning point) const {
    return point.surplus == 0 && point.curve >= 0 && point.curve < last_curve() &&
           divide(point, degrees_[point.curve]) &&
           std::all_of(point.order.begin(), point.order.end(), [](int exponent) { return exponent == 0; });
  }

  const char* apply(const Task& task, Meaning& value) {
    const bool bare = spec_.start == Start::bare;
    const Meaning second = meaning(task.inputs[1]);
    const bool has_its_curve = second.kind == Meaning::is_curve && second.curve == value.curve;
    const bool has_its_degree =
        value.curve >= 0 && value.curve < last_curve() && task.degree == degrees_[value.curve];
    if (const auto& fixed = spec_.fixed_step;
        fixed && (task.op == fixed->evaluate || task.op == fixed->codomain))
      return ++value.curve == 0 ? nullptr : "takes the first isogeny on another curve";
    switch (spec_.kernel_ladder && task.op == spec_.kernel_ladder->finish ? Op::ladder_finish : task.op) {
      case Op::ladder_finish:
      case Op::comb_finish: {
        const Scalar& scalar = graph_.scalars[task.scalar];
        value = of_parts(scalar.basis);
        for (int digit = 0; digit < scalar.shift; ++digit) {
          if (!divide(value, scalar.ell)) return "shifts a comb by more than its order";
        }
        value.curve = first_curve();
        for (const PrimePower& part : spec_.surplus) value.surplus += run_of(part).count;
        return nullptr;
      }
      case Op::multiply_first:
      case Op::multiply:
        if (!bare && !has_its_curve) return "multiplies on another curve";
        if (value.is_side_point) return nullptr;
        if (value.surplus > 0) {
          --value.surplus;
          const auto has_degree = [&](const PrimePower& part) { return task.degree % part.ell == 0; };
          return std::ranges::any_of(spec_.surplus, has_degree) ? nullptr : "leaves a surplus in the order";
        }
        return divide(value, task.degree) ? nullptr : "multiplies by a degree that is not in the order";
      case Op::baby_steps:
      case Op::rest_steps:
      case Op::construct:
        if (!is_leaf(value) || !has_its_degree) return "has a kernel of the wrong order";
        if (step_kind(task.degree).reads_domain && !has_its_curve) return "constructs on another curve";
        if (step_kind(task.degree).reads_previous &&
            (second.kind != Meaning::is_isogeny || second.curve != value.curve - 1))
          return "constructs after another isogeny";
        value.kind = task.op == Op::baby_steps ? Meaning::is_babies : Meaning::is_isogeny;
        if (task.op == Op::baby_steps) return nullptr;
        return value.curve == constructed_++ ? nullptr : "constructs an isogeny again";
      case Op::evaluate_large:
      case Op::evaluate:
        if (task.op == Op::evaluate_large && !has_every_share(task, value.curve, task.inputs[0]))
          return "lacks a share";
        if (second.curve != value.curve || !is_leaf(second) ||
            (!bare && second.kind != Meaning::is_isogeny)) {
          return "evaluates the isogeny of another curve";
        }
        if (!has_its_degree) return "evaluates with the wrong degree";
        // A point whose order lacks the degree, such as a later kernel or a public point, keeps its order.
        if (Meaning image = value; divide(image, task.degree)) value = image;
        ++value.curve;
        return nullptr;
      case Op::codomain_large:
      case Op::codomain:
        if (task.op == Op::codomain_large && !has_every_share(task, value.curve, no_value))
          return "lacks a share";
        if (value.kind != Meaning::is_isogeny || !has_its_degree ||
            (step_kind(task.degree).reads_domain && !has_its_curve)) {
          return "takes the codomain of something else than an isogeny and its domain";
        }
        value = {value.curve + 1, {}, Meaning::is_curve};
        return nullptr;
      default:
        if (task.op < Op::baby_steps) return nullptr;
        return has_its_degree && apply_piece(task, value, second) ? nullptr
                                                                  : "reads the wrong piece of an isogeny";
    }
  }

  [[nodiscard]] bool has_every_share(const Task& task, int curve, Value point) const {
    const Meaning product = meaning(task.inputs[2]);
    const auto shares = spec_.shares.find(task.degree);
    return shares != spec_.shares.end() && product.kind == Meaning::is_product && product.curve == curve &&
           product.point == point && product.first_share == 0 && product.end_share == shares->second;
  }

  /// False if the piece has other inputs than it needs.
  static bool apply_piece(const Task& task, Meaning& value, const Meaning& second) {
    const auto becomes = [&](auto before, auto after) { return std::exchange(value.kind, after) == before; };
    const auto second_is = [&](auto kind) { return second.kind == kind && second.curve == value.curve; };
    switch (task.op) {
      case Op::giant_steps:
        value.first_share = value.end_share++;
        return second_is(Meaning::is_curve) &&
               becomes(value.first_share == 0 ? Meaning::is_babies : Meaning::is_giants, Meaning::is_giants);
      case Op::giant_powers: return becomes(Meaning::is_giants, Meaning::is_powers);
      case Op::polynomials:
        value.point = task.inputs[0];
        return second_is(Meaning::is_babies) && becomes(Meaning::is_point, Meaning::is_polynomials);
      case Op::curve_polynomials: return becomes(Meaning::is_babies, Meaning::is_polynomials);
      case Op::resultant:
      case Op::curve_resultant:
        value.point = second.point;
        return second_is(Meaning::is_polynomials) &&
               (value.point == no_value) == (task.op == Op::curve_resultant) &&
               becomes(Meaning::is_powers, Meaning::is_product);
      default:
        return value.kind == Meaning::is_product && second_is(Meaning::is_product) &&
               second.point == value.point &&
               std::exchange(value.first_share, second.first_share) == second.end_share;
    }
  }

  [[nodiscard]] bool ends_on_last_curve() const {
    if (spec_.finish == Finish::image || spec_.finish == Finish::last_step) {
      // An isogeny counts as lying on its domain.
      const int curve = last_curve() - (spec_.finish == Finish::last_step ? 1 : 0);
      return std::ssize(graph_.outputs) > spec_.riders &&
             std::all_of(graph_.outputs.begin(), graph_.outputs.begin() + 1 + spec_.riders,
                         [&](Value output) { return meaning(output).curve == curve; });
    }
    if (graph_.outputs.empty() || graph_.outputs.front() >= std::ssize(graph_.tasks)) return false;
    const Task& result = graph_.tasks.at(graph_.outputs.front());
    if (spec_.start == Start::none) return spec_.side_ladder && result.op == spec_.side_ladder->finish;
    return (result.op == Op::affine_riders || result.op == Op::j_invariant) &&
           std::all_of(result.inputs.begin(), result.inputs.end(), [&](Value input) {
             return input == no_value || meaning(input).curve == last_curve();
           });
  }

  /// The product of the multiplications on the start curve that lead from this given to a value, or else 0.
  [[nodiscard]] mpz_class multiple_of(Given given, Value value) const {
    mpz_class product = 1;
    for (; value >= 0; value = graph_.tasks[value].inputs[0]) {
      const Task& task = graph_.tasks[value];
      product *= task.op == Op::multiply_first ? task.degree : task.op == Op::ladder_double ? 2 : 0;
    }
    return value != no_value && graph_.givens[given_index(value)] == given ? product : 0;
  }

  [[nodiscard]] bool has_side_outputs() const {
    const auto sides = static_cast<int>(spec_.side_points.size());
    const auto output = [&](int index) {
      return index < std::ssize(graph_.outputs) ? graph_.outputs[index] : no_value;
    };
    for (int i = 0; i < sides; ++i) {
      if (multiple_of({Given::Kind::side_point, i}, output(1 + i)) !=
          core::Factored{spec_.side_points[i]}.value())
        return false;
    }
    if (!spec_.shows_kernel) return true;
    const Meaning kernel = meaning(output(1 + sides));
    const auto [ell, exponent] = spec_.parts[0];
    return kernel.curve == 0 && kernel.kind == Meaning::is_point && is_leaf(kernel) &&
           (ell != 2 ||
            multiple_of({Given::Kind::basis_q, 0}, output(2 + sides)) == core::two_to(exponent - 1));
  }

  [[nodiscard]] bool bare_chain_is_whole() const {
    return last_curve() == 1 || std::any_of(meanings_.begin(), meanings_.end(), [&](const Meaning& point) {
             return point.curve == last_curve() - 1 && is_leaf(point);
           });
  }

  const TaskGraph& graph_;
  const PhaseSpec& spec_;
  std::vector<int> degrees_;
  std::vector<Meaning> meanings_;
  int constructed_ = 0;
};

}  // namespace

std::optional<std::string> find_chain_fault(const Plan& plan, const PhaseSpec& spec) {
  const std::optional<std::string> fault = ChainChecker(plan, spec).check();
  return fault ? fault : find_comb_fault(plan.graph);
}

}  // namespace esidh::strategies
