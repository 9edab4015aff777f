// Batches of chains, of either dimension. Their items are the questions of the examiner for single chains,
// and must get its answers. A peer gets one of those at a time.

#include "bench/measure/examiner.hpp"
#include "esidh/chain_batch.hpp"

namespace esidh::bench {
namespace {

/// The inputs of a call are the three buffers of ChainBatch, and the outputs its curves and its images.
class OwnChainBatch final : public Implementation {
 public:
  OwnChainBatch(const protocol::ChainSetting& chain, int count, const Options& options,
                const Workbench& workbench)
      : batch_(chain.shape.dimension == 1
                   ? ChainBatch(chain.prime.get_str(), core::Factored{chain.parts}.to_string(), chain.points,
                                options, workbench)
                   : ChainBatch::of_products(chain.prime.get_str(), chain.parts[0].exponent, chain.points,
                                             chain.shape.extra_torsion ? ExtraTorsion::yes : ExtraTorsion::no,
                                             options, workbench)),
        count_(count) {}

  /// An item that fails is all zeros, and so is found wrong.
  void compute(std::size_t /*part*/, Call& call) override {
    (void)batch_.compute_var(count_, {call.inputs[0], call.inputs[1], call.inputs[2]},
                             {call.outputs[0], call.outputs[1]});
  }
  [[nodiscard]] int threads_used() const override { return batch_.threads_used(); }

 private:
  ChainBatch batch_;
  std::size_t count_;
};

class ChainBatchExaminer final : public Examiner {
 public:
  ChainBatchExaminer(protocol::ChainSetting chain, std::shared_ptr<Examiner> single)
      : chain_(std::move(chain)), single_(std::move(single)) {}

  [[nodiscard]] std::unique_ptr<Implementation> open_ours(const Contestant& who, const Options& options,
                                                          const Workbench& workbench) const override {
    return std::make_unique<OwnChainBatch>(chain_, who.batch, options, workbench);
  }

  void renew() override { questions_.clear(); }

  std::vector<Call> ask(const Contestant& who, Implementation& code) override {
    while (questions_.size() < most_questions) {
      single_->renew();
      questions_.push_back(single_->ask(who, code)[0]);
    }
    if (who.is_peer()) return {questions_[0]};
    Call all{std::vector<Bytes>(3), std::vector<Bytes>(2)};
    for (int item = 0; item < who.batch; ++item) append(all, questions_[item % most_questions]);
    return {all};
  }

  bool accepts(const Contestant& who, std::size_t part, const Call& asked,
               const std::vector<Bytes>& outputs) override {
    return single_->accepts(who, part, asked, outputs);
  }

 private:
  void append(Call& all, const Call& item) const {
    const std::size_t size = item.inputs[0].size();
    const auto put = [&](Bytes& buffer, const Bytes& element, std::uint8_t if_neutral) {
      buffer.insert(buffer.end(), element.begin(), element.end());
      if (!element.empty()) return;
      buffer.push_back(if_neutral);
      buffer.resize(buffer.size() + size - 1);
    };
    const std::size_t curves = chain_.shape.dimension;
    const std::size_t kernel_end = curves + curves * curves * curves;
    for (std::size_t i = 0; i < item.inputs.size(); ++i)
      put(all.inputs[i < curves ? 0 : i < kernel_end ? 1 : 2], item.inputs[i], i % 2);
    const std::size_t for_factor = 1 + chain_.points;
    for (std::size_t i = 0; i < for_factor; ++i) {
      for (std::size_t factor = 0; factor < curves; ++factor)
        put(all.outputs[i == 0 ? 0 : 1], item.outputs[factor * for_factor + i], 0);
    }
  }

  protocol::ChainSetting chain_;
  std::shared_ptr<Examiner> single_;
  std::vector<Call> questions_;
};

}  // namespace

std::shared_ptr<Examiner> chain_batch_examiner(const protocol::ChainSetting& chain,
                                               std::shared_ptr<Examiner> single) {
  return std::make_shared<ChainBatchExaminer>(chain, std::move(single));
}

}  // namespace esidh::bench
