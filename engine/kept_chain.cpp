#include "engine/kept_chain.hpp"

#include <array>
#include <functional>
#include <utility>

#include "core/curves/stored_points.hpp"
#include "strategies/tasks/piece_order.hpp"

namespace esidh::engine {
namespace {

using core::Limb;
using strategies::Op;

/// Points that go through the same programs side by side, each with registers of its own.
class Convoy {
 public:
  enum Register { point, polynomials, product, share, count };

  /// A register, or memory that all points read.
  struct Operand {
    Operand(Register own) : index(own) {}               // NOLINT(google-explicit-constructor)
    Operand(const Limb* all = nullptr) : limbs(all) {}  // NOLINT(google-explicit-constructor)

    Register index = count;
    const Limb* limbs = nullptr;
  };

  Convoy(std::size_t points, std::size_t point_limbs) : points_(points) {
    for (Own& own : points_) own.registers[point].resize(point_limbs);
  }
  Convoy(const Convoy&) = delete;
  Convoy& operator=(const Convoy&) = delete;
  ~Convoy() {
    for (Own& own : points_) {
      for (std::vector<Limb>& each : own.registers) wipe(each);
      wipe(own.result);
      wipe(own.scratch);
    }
  }

  [[nodiscard]] Limb* place_of(std::size_t index) { return points_[index].registers[point].data(); }

  /// The target may also be an operand.
  Operand run(Register target, const core::Program& program, Operand a, Operand b, Operand c) {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      Own& own = points_[i];
      const auto place = [&](Operand of) {
        return of.index == count ? of.limbs : own.registers[of.index].data();
      };
      calls_.at(i) = {grown(own.result, program.result_limbs()),
                      {place(a), place(b), place(c)},
                      grown(own.scratch, program.scratch_limbs())};
    }
    program.run_together(std::span(calls_).first(points_.size()));
    for (Own& own : points_) own.result.swap(own.registers[target]);
    return target;
  }

 private:
  struct Own {
    std::array<std::vector<Limb>, count> registers;
    std::vector<Limb> result;
    std::vector<Limb> scratch;
  };

  static void wipe(std::vector<Limb>& limbs) {
    if (!limbs.empty()) core::wipe(limbs.data(), limbs.size() * sizeof(Limb));
  }
  static Limb* grown(std::vector<Limb>& limbs, std::size_t size) {
    if (limbs.size() < size) {
      wipe(limbs);
      limbs.resize(size);
    }
    return limbs.data();
  }

  std::vector<Own> points_;
  std::array<core::Program::Call, fp_asm::max_width> calls_{};
};

/// Takes the convoy's points through every step. `apply(degree, op, share, a, b, c)` runs one operation.
template <class Apply>
void pass_steps(const ChainFormulas& formulas, const std::vector<const Limb*>& constants, Apply apply) {
  using Operand = Convoy::Operand;
  auto next = constants.begin();
  for (const auto& [degree, shares] : formulas.steps()) {
    if (shares == 0) {
      apply(degree, Op::evaluate, 0, Convoy::point, *next++, {});
      continue;
    }
    const std::vector<Operand> own(next, next + shares + 2);
    strategies::evaluated_in_pieces<Operand>(Convoy::point, own, {}, std::bind_front(apply, degree));
    next += shares + 2;
  }
}

void store(Limb* out, const core::Tangent<core::Fp2>& p) {
  for (const core::Dual<core::Fp2>* each : {&p.x, &p.z})
    out = store(store(out, each->value), each->slope.value());
}

}  // namespace

ChainFormulas::ChainFormulas(std::shared_ptr<const Operations> operations, const strategies::PhaseSpec& spec)
    : operations_(std::move(operations)) {
  for (const int degree : strategies::step_degrees(spec.parts))
    steps_.push_back({degree, spec.shares.contains(degree) ? spec.shares.at(degree) : 0});
}

const ChainFormulas::ForTangents& ChainFormulas::for_tangents() const {
  return for_tangents_.get([&] {
    ForTangents made;
    const core::Field& field = operations_->field();
    operations_->workshop().with_shelves([&](Workshop::Shelves& shelves) {
      for (const auto& [degree, shares] : steps_) {
        if (shares > 0) {
          if (!shelves.large_tangents) shelves.large_tangents.emplace(field);
          made.in_pieces.try_emplace(degree, *shelves.large_tangents, degree);
          continue;
        }
        if (!shelves.plain_tangents.contains(degree))
          shelves.plain_tangents.emplace(degree, tangent_program(field, degree));
        made.plain.try_emplace(degree, shelves.plain_tangents.at(degree));
      }
    });
    return made;
  });
}

KeptChain::KeptChain(std::shared_ptr<const ChainFormulas> formulas, const Run& run)
    : formulas_(std::move(formulas)) {
  const strategies::TaskGraph& graph = run.plan().plan().graph;
  std::size_t first = graph.outputs.size();
  for (const ChainFormulas::Step& step : formulas_->steps()) first -= step.shares > 0 ? step.shares + 2 : 1;
  std::vector<std::size_t> ends{0};
  for (const strategies::Value output : std::span(graph.outputs).subspan(first))
    ends.push_back(ends.back() + Workspace::result_limbs(formulas_->operations(), graph.tasks[output]));
  limbs_.resize(ends.back());
  for (std::size_t i = 0; i + 1 < ends.size(); ++i) {
    constants_.push_back(&limbs_[ends[i]]);
    std::copy_n(run.plan().output(first + i), ends[i + 1] - ends[i], &limbs_[ends[i]]);
  }
}

KeptChain::~KeptChain() { core::wipe(limbs_.data(), limbs_.size() * sizeof(Limb)); }

void KeptChain::evaluate(std::span<core::XPoint<core::Fp2>> points) const {
  using enum Convoy::Register;
  const Operations& operations = formulas_->operations();
  Convoy convoy(points.size(), operations.field().working_limbs(core::point_elements));
  for (std::size_t i = 0; i < points.size(); ++i) store(convoy.place_of(i), points[i]);
  using Operand = Convoy::Operand;
  pass_steps(*formulas_, constants_, [&](int degree, Op op, int index, Operand a, Operand b, Operand c) {
    const Convoy::Register target = op == Op::polynomials ? polynomials
                                    : op == Op::resultant ? (index == 0 ? product : share)
                                    : op == Op::merge     ? product
                                                          : point;
    return convoy.run(target, operations.program(op, degree), a, b, c);
  });
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = point_from(operations.field(), convoy.place_of(i));
}

void KeptChain::evaluate(std::span<core::Tangent<core::Fp2>> tangents) const {
  using enum Convoy::Register;
  const core::Field& field = formulas_->operations().field();
  const ChainFormulas::ForTangents& programs = formulas_->for_tangents();
  std::vector<Limb> empty_product(field.working_limbs(core::tangent_elements));
  const core::Dual unit(one(field), std::optional(core::Fp2(field)));
  store(empty_product.data(), core::Tangent<core::Fp2>{unit, unit});

  Convoy convoy(tangents.size(), empty_product.size());
  for (std::size_t i = 0; i < tangents.size(); ++i) store(convoy.place_of(i), tangents[i]);
  using Operand = Convoy::Operand;
  pass_steps(*formulas_, constants_, [&](int degree, Op op, int index, Operand a, Operand b, Operand c) {
    if (op == Op::evaluate) return convoy.run(point, programs.plain.at(degree), a, b, c);
    const core::LargeTangentPrograms& pieces = programs.in_pieces.at(degree);
    if (op == Op::polynomials) return convoy.run(polynomials, pieces.polynomials, a, b, c);
    if (op == Op::evaluate_large) return convoy.run(point, pieces.evaluate, a, b, c);
    // A tangent's resultant goes on from the product so far, and leaves nothing to merge.
    if (op == Op::merge) return Operand(product);
    return convoy.run(product, pieces.resultant, a, b, index == 0 ? Operand(empty_product.data()) : product);
  });
  for (std::size_t i = 0; i < tangents.size(); ++i) {
    const auto element = [&](int index) { return element_from(field, convoy.place_of(i), index); };
    tangents[i] = {{element(0), element(1)}, {element(2), element(3)}};
  }
}

}  // namespace esidh::engine
