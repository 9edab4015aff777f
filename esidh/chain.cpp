#include "esidh/chain.hpp"

#include "core/curves/origin_move.hpp"
#include "engine/plan_runner.hpp"
#include "esidh/exchange/cores.hpp"
#include "protocol/chain_setting.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh {
namespace {

using core::Fp2;

using support::fail_input;
using support::refuse;

struct Problem {
  Fp2 a;
  Fp2 kernel;
  std::vector<Fp2> points;

  ~Problem() { core::wipe(&kernel, sizeof kernel); }

  /// Applies the isomorphism that takes another point of order 2 to (0, 0).
  void move_origin_var() {
    const core::Field& field = a.field();
    const Fp2 two = twice(one(field));
    const auto root = square_root_var(square(a) - twice(two));
    const auto move = root ? core::OriginMove::from_var((*root - a) * inverse(two)) : std::nullopt;
    if (!move) {
      refuse(
          "the kernel holds (0,0), and the curve has no other Montgomery model; use a curve with all its "
          "4-torsion");
    }
    a = move->of_coefficient(a);
    kernel = move->of_x(kernel);
    for (Fp2& x : points) x = move->of_x(x);
  }
};

}  // namespace

struct __attribute__((visibility("hidden"))) IsogenyChain::State {
  enum class Outcome { done, wrong_order, holds_origin };

  State(const protocol::ChainSetting& setting, const Options& options, const protocol::Overrides& overrides)
      : operations(repertoire_of(setting), options.backend),
        team(detail::cores_for(options), options.oversubscribe),

        planner(chain_planner(setting, overrides.costs_of(operations, setting.model).model, options.schedule,
                              overrides)),
        runner(planner, team, operations) {}

  [[nodiscard]] Fp2 decode(std::span<const std::uint8_t> bytes, std::string_view what) const {
    const core::Field& field = operations.field();
    if (bytes.size() != 2 * field.bytes())
      refuse("{} has {}; give {}", what, support::counted(bytes.size(), "byte"), 2 * field.bytes());
    Fp2 x(field);
    if (!field.decode_var(x.data(), bytes.data(), 2))
      refuse("{} has a coordinate that is not below p; reduce it", what);
    return x;
  }

  Outcome attempt(const Problem& problem, Image& image) {
    const core::Curve<Fp2> curve = curve_with(problem.a, one(operations.field()));
    if (is_singular_var(curve)) refuse("the curve is singular; give an A other than 2 and -2");
    const engine::Run run =
        runner.run(team, {.curve = &curve, .kernel = &problem.kernel, .riders = problem.points});
    threads_used = run.threads;
    const Outcome outcome = check_leaves(run);
    if (outcome == Outcome::done) read_image(run, image);
    // The checks hold many elements on the stack, and so go deeper than the run will wipe.
    core::wipe_stack(3 * core::usual_routine_stack);
    return outcome;
  }

  /// The generator has the right order exactly if the first leaf of each prime has.
  [[nodiscard, gnu::noinline]] Outcome check_leaves(const engine::Run& run) const {
    for (std::size_t part = 0; part < spec.parts.size(); ++part) {
      const std::size_t output = 1 + spec.riders + 2 * part;
      const core::Curve<Fp2> curve = run.curve(output + 1);
      const core::XPoint<Fp2> leaf = run.point(output);
      const int ell = spec.parts[part].ell;
      const core::XPoint<Fp2> lowest =
          multiplied_var(leaf, strategies::step_degree(spec.parts[part], 0) / ell, curve);
      if (lowest.z.is_zero_var() || !multiplied_var(lowest, ell, curve).z.is_zero_var())
        return Outcome::wrong_order;
      if (lowest.x.is_zero_var()) return Outcome::holds_origin;
    }
    return Outcome::done;
  }

  [[gnu::noinline]] void read_image(const engine::Run& run, Image& image) const {
    const core::Field& field = operations.field();
    const core::Curve<Fp2> curve = run.curve(0);
    std::vector<Fp2> numerators{twice(curve.a_plus + curve.a_minus)};
    std::vector<Fp2> denominators{curve.c4};
    std::vector<Bytes*> targets{&image.curve_a};
    image.points.assign(spec.riders, {});
    for (int i = 0; i < spec.riders; ++i) {
      const core::XPoint<Fp2> point = run.point(1 + i);
      if (point.z.is_zero_var()) continue;
      numerators.push_back(point.x);
      denominators.push_back(point.z);
      targets.push_back(&image.points[i]);
    }
    invert_all(denominators);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      targets[i]->resize(2 * field.bytes());
      field.encode(targets[i]->data(), (numerators[i] * denominators[i]).data(), 2);
    }
  }

  engine::Operations operations;
  parallel::Team team;
  strategies::Planner planner;
  const strategies::PhaseSpec& spec = planner.spec();
  engine::PlanRunner runner;
  int threads_used = 0;
};

IsogenyChain::IsogenyChain(std::string_view prime, std::string_view degree, std::size_t points,
                           const Options& options)
    : IsogenyChain(prime, degree, points, options, {}) {}
IsogenyChain::IsogenyChain(std::string_view prime, std::string_view degree, std::size_t points,
                           const Options& options, const Workbench& workbench) {
  if (points > max_points) fail_input("a chain cannot carry {} points; give at most {}", points, max_points);
  if (options.variant != Variant::automatic) fail_input("a chain has no variant; leave that option out");
  state_ = std::make_unique<State>(
      protocol::read_chain_setting(prime, degree, static_cast<int>(points), options.model), options,
      protocol::Overrides::inside(workbench));
}
IsogenyChain::IsogenyChain(IsogenyChain&&) noexcept = default;
IsogenyChain& IsogenyChain::operator=(IsogenyChain&&) noexcept = default;
IsogenyChain::~IsogenyChain() = default;

std::size_t IsogenyChain::element_size() const { return 2 * state_->operations.field().bytes(); }
int IsogenyChain::threads_used() const { return state_->threads_used; }

IsogenyChain::Image IsogenyChain::compute_var(std::span<const std::uint8_t> curve_a,
                                              std::span<const std::uint8_t> kernel_x,
                                              const std::vector<Bytes>& points_x) {
  if (static_cast<int>(points_x.size()) != state_->spec.riders) {
    fail_input("the chain was opened for {}, not {}; give that many",
               support::counted(state_->spec.riders, "point"), points_x.size());
  }
  Problem problem{
      state_->decode(curve_a, "the curve's A"), state_->decode(kernel_x, "the kernel generator"), {}};
  for (const Bytes& x : points_x) problem.points.push_back(state_->decode(x, "a point"));
  Image image;
  State::Outcome outcome = state_->attempt(problem, image);
  if (outcome == State::Outcome::holds_origin) {
    problem.move_origin_var();
    image.changed_model = true;
    outcome = state_->attempt(problem, image);
  }

  if (outcome != State::Outcome::done) {
    refuse("the kernel generator's order is not {}; give a point of exactly that order",
           core::Factored{strategies::from_the_smallest(state_->spec.parts)}.to_string());
  }
  return image;
}

}  // namespace esidh
