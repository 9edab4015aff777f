// One isogeny, with a fresh random kernel and points in each round. Every image is compared with that of an
// untimed one-core chain with another schedule: ours byte for byte, and a peer's up to an isomorphism.

#include <random>

#include "bench/measure/examiner.hpp"
#include "bench/peers/isomorphism.hpp"
#include "core/numbers/expression.hpp"
#include "core/torsion/parameter_set.hpp"
#include "esidh/chain.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

class OwnChain final : public Implementation {
 public:
  explicit OwnChain(IsogenyChain chain) : chain_(std::move(chain)) {}

  void load(const Call& call) override {
    points_.assign(call.inputs.begin() + 2, call.inputs.end());
    image_ = {};
  }
  void compute(std::size_t /*part*/, Call& call) override {
    image_ = chain_.compute_var(call.inputs[0], call.inputs[1], points_);
  }
  void store(Call& call) const override {
    call.outputs = image_.points;
    call.outputs.insert(call.outputs.begin(), image_.curve_a);
  }
  [[nodiscard]] int threads_used() const override { return chain_.threads_used(); }
  [[nodiscard]] bool changed_model() const { return image_.changed_model; }

 private:
  IsogenyChain chain_;
  std::vector<Bytes> points_;
  IsogenyChain::Image image_;
};

class ChainExaminer final : public Examiner {
 public:
  ChainExaminer(const ChainRequest& chain, std::shared_ptr<const core::Field> field, const Options& options)
      : chain_(chain),
        reference_(IsogenyChain(chain.prime, chain.degree, chain.points, options)),
        field_(std::move(field)),
        degree_(core::read_positive(chain.degree, core::max_prime_bits + 1)),
        random_(gmp_randinit_default) {
    if ((field_->prime() + 1) % degree_ != 0 && (field_->prime() - 1) % degree_ != 0)
      support::fail_input(
          "the degree does not divide p+1 or p-1, so neither the curve nor its twist has such a kernel; give "
          "a divisor");
    random_.seed(std::random_device{}());
  }

  [[nodiscard]] std::unique_ptr<Implementation> open_ours(const Contestant& /*who*/, const Options& options,
                                                          const Workbench& workbench) const override {
    return std::make_unique<OwnChain>(
        IsogenyChain(chain_.prime, chain_.degree, chain_.points, options, workbench));
  }

  /// A kernel that holds (0, 0) is passed over, since it would be walked twice.
  void renew() override {
    const core::Fp2 a = fp2_var(*field_, {6, 0});
    call_.inputs = {written(a), {}};
    for (int i = 0; i < chain_.points; ++i) call_.inputs.push_back(written(random_element()));
    while (true) {
      const auto x = torsion_x_var(random_element(), degree_, curve_with(a, one(*field_)));
      if (!x) continue;
      call_.inputs[1] = written(*x);
      try {
        call_.outputs = reference_.answer(0, call_);
        if (!reference_.changed_model()) return;
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::refused) throw;  // Refused: its order is short of the degree.
      }
    }
  }

  std::vector<Call> ask(const Contestant& /*who*/, Implementation& /*code*/) override { return {call_}; }

  bool accepts(const Contestant& who, std::size_t /*part*/, const Call& asked,
               const std::vector<Bytes>& outputs) override {
    return who.is_peer() ? are_isomorphic_var(*field_, asked.outputs, outputs) : outputs == asked.outputs;
  }

 private:
  core::Fp2 random_element() {
    return fp2_var(*field_, {random_.get_z_range(field_->prime()), random_.get_z_range(field_->prime())});
  }

  ChainRequest chain_;
  OwnChain reference_;
  std::shared_ptr<const core::Field> field_;
  mpz_class degree_;
  gmp_randclass random_;
  Call call_;
};

}  // namespace

std::shared_ptr<Examiner> chain_examiner(const ChainRequest& chain, std::shared_ptr<const core::Field> field,
                                         const Options& reference) {
  return std::make_shared<ChainExaminer>(chain, std::move(field), reference);
}

}  // namespace esidh::bench
