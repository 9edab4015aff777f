// One isogeny between products of curves, with a fresh kernel and pairs in each round. The images are
// compared as those of a chain are, and a peer may give the factors in either order.

#include "bench/measure/examiner.hpp"
#include "bench/measure/kani_kernels.hpp"
#include "bench/peers/isomorphism.hpp"
#include "esidh/product.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

class OwnProduct final : public Implementation {
 public:
  OwnProduct(const protocol::ChainSetting& chain, const Options& options, const Workbench& workbench)
      : chain_(chain.prime.get_str(), chain.parts[0].exponent, chain.points,
               chain.shape.extra_torsion ? ExtraTorsion::yes : ExtraTorsion::no, options, workbench) {}

  void load(const Call& call) override {
    const std::vector<Bytes>& in = call.inputs;
    curves_ = {in[0], in[1]};
    points_.clear();
    for (std::size_t i = 2; i < in.size(); i += 4)
      points_.push_back({{{in[i], in[i + 1]}, {in[i + 2], in[i + 3]}}});
    kernel_ = {points_[0], points_[1]};
    image_ = {};
  }
  void compute(std::size_t /*part*/, Call& /*call*/) override {
    image_ = chain_.compute_var(curves_, kernel_, std::span(points_).subspan(2));
  }
  void store(Call& call) const override {
    call.outputs.clear();
    for (int factor = 0; factor < 2; ++factor) {
      call.outputs.push_back(image_.curves_a[factor]);
      for (const TwoElements& point : image_.points) call.outputs.push_back(point[factor]);
    }
  }
  [[nodiscard]] int threads_used() const override { return chain_.threads_used(); }
  [[nodiscard]] bool was_planned() const { return chain_.was_planned(); }

 private:
  ProductChain chain_;
  TwoElements curves_;
  std::array<CurvePair, 2> kernel_;
  std::vector<CurvePair> points_;  ///< The generators come first.
  ProductChain::Image image_;
};

class ProductExaminer final : public Examiner {
 public:
  ProductExaminer(const protocol::ChainSetting& chain, std::shared_ptr<const core::Field> field,
                  const Options& options)
      : chain_(chain),
        field_(std::move(field)),
        kernels_(*field_, chain.parts[0].exponent, chain.parts[0].exponent + chain.shape.extra_bits()),
        reference_(chain, options, {}) {}

  [[nodiscard]] std::unique_ptr<Implementation> open_ours(const Contestant& /*who*/, const Options& options,
                                                          const Workbench& workbench) const override {
    return std::make_unique<OwnProduct>(chain_, options, workbench);
  }

  /// A kernel that the plans do not serve is passed over, since the peers fail on it. Each pair has a neutral
  /// component, as SQIsign needs.
  void renew() override {
    constexpr int most_tries = 200;
    for (int tries = 0; tries < most_tries; ++tries) {
      const auto [curves, generators] = kernels_.draw_var();
      call_.inputs = {written(curves[0]), written(curves[1])};
      for (const auto& pair : generators) add(pair);
      for (int i = 0; i < chain_.points; ++i) {
        core::Two<KaniKernels::Point> pair;
        pair[i % 2] = kernels_.random_point_var(curves[i % 2]);
        add(pair);
      }
      call_.outputs = reference_.answer(0, call_);
      if (reference_.was_planned()) return;
    }
    support::fail_input("the plans served none of {} kernels; give a longer chain", most_tries);
  }

  std::vector<Call> ask(const Contestant& /*who*/, Implementation& /*code*/) override { return {call_}; }

  bool accepts(const Contestant& who, std::size_t /*part*/, const Call& asked,
               const std::vector<Bytes>& outputs) override {
    if (!who.is_peer() || outputs.size() != asked.outputs.size()) return outputs == asked.outputs;
    const auto match = [&](int ours, int theirs) {
      const int size = 1 + chain_.points;
      const auto factor = [&](const std::vector<Bytes>& all, std::ptrdiff_t number) {
        return CurveWithPoints(all.begin() + number * size, all.begin() + (number + 1) * size);
      };
      return are_isomorphic_var(*field_, factor(asked.outputs, ours), factor(outputs, theirs));
    };
    return (match(0, 0) && match(1, 1)) || (match(0, 1) && match(1, 0));
  }

 private:
  void add(const core::Two<KaniKernels::Point>& pair) {
    for (const KaniKernels::Point& point : pair) {
      call_.inputs.push_back(point ? written(point->x) : Bytes());
      call_.inputs.push_back(point ? written(point->y) : Bytes());
    }
  }

  protocol::ChainSetting chain_;
  std::shared_ptr<const core::Field> field_;
  KaniKernels kernels_;
  OwnProduct reference_;
  Call call_;
};

}  // namespace

std::shared_ptr<Examiner> product_examiner(const protocol::ChainSetting& chain,
                                           std::shared_ptr<const core::Field> field,
                                           const Options& reference) {
  return std::make_shared<ProductExaminer>(chain, std::move(field), reference);
}

}  // namespace esidh::bench
