#include "bench/measure/examiner.hpp"

#include <algorithm>

#include "core/fp_asm/backends.hpp"
#include "strategies/tasks/method.hpp"

namespace esidh::bench {
namespace {

class ExaminedRunner final : public Runner {
 public:
  ExaminedRunner(std::unique_ptr<Implementation> code, std::shared_ptr<Examiner> examiner, Contestant who)
      : examiner_(std::move(examiner)), code_(std::move(code)), who_(std::move(who)) {}

  void prepare() override {
    calls_ = asked_ = examiner_->ask(who_, *code_);
    for (Call& call : calls_) {
      // No element has these bytes, so an output that is never written is found wrong.
      for (Bytes& output : call.outputs) std::ranges::fill(output, 0xff);
      code_->load(call);
    }
  }
  void run(std::size_t part) override { code_->compute(part, calls_.at(part)); }
  bool is_right(std::size_t part) override {
    code_->store(calls_.at(part));
    return examiner_->accepts(who_, part, asked_[part], calls_[part].outputs);
  }

  [[nodiscard]] std::size_t items() const override { return std::max(who_.batch, 1); }
  [[nodiscard]] const Context* context() const override { return code_->context(); }
  [[nodiscard]] int threads_used() const override { return code_->threads_used(); }

 private:
  std::shared_ptr<Examiner> examiner_;  ///< It outlives the code, which may use its field.
  std::unique_ptr<Implementation> code_;
  Contestant who_;
  std::vector<Call> asked_;
  std::vector<Call> calls_;
};

}  // namespace

std::unique_ptr<Runner> examined_runner(std::unique_ptr<Implementation> code,
                                        std::shared_ptr<Examiner> examiner, const Contestant& who) {
  return std::make_unique<ExaminedRunner>(std::move(code), std::move(examiner), who);
}

Options reference_options(const std::vector<Schedule>& measured) {
  const bool has_graph = measured.empty() || std::ranges::any_of(measured, [](Schedule each) {
                           return strategies::Method(each).is_ours();
                         });
  return {.cores = 1,
          .schedule = has_graph ? Schedule::per_curve : Schedule::graph,
          .backend = fp_asm::scalar_backend(),
          .validate = false};
}

}  // namespace esidh::bench
