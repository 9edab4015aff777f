// One isogeny, with a fresh random kernel and points in each round. Every image is compared with that of an
// untimed one-core chain with another schedule: ours byte for byte, and a peer's up to an isomorphism.

#include <random>

#include "bench/measure/choices.hpp"
#include "bench/measure/exchanges.hpp"
#include "bench/measure/measure.hpp"
#include "bench/peers/chain_peer.hpp"
#include "bench/peers/isomorphism.hpp"
#include "core/numbers/expression.hpp"
#include "core/torsion/parameter_set.hpp"
#include "esidh/chain.hpp"

namespace esidh::bench {
namespace {

struct ChainQuestion {
  Bytes curve_a;
  Bytes kernel;
  std::vector<Bytes> points;
  IsogenyChain::Image answer;
};

class ChainExaminer {
 public:
  ChainExaminer(const ChainRequest& chain, const mpz_class& p, const Options& options)
      : reference_(chain.prime, chain.degree, chain.points, options),
        field_(p, fp_asm::scalar_backend()),
        degree_(core::read_positive(chain.degree, core::max_prime_bits + 1)),
        points_(chain.points),
        random_(gmp_randinit_default) {
    if ((p + 1) % degree_ != 0 && (p - 1) % degree_ != 0)
      support::fail_input(
          "the degree does not divide p+1 or p-1, so neither the curve nor its twist has such a kernel; give "
          "a divisor");
    random_.seed(std::random_device{}());
  }

  [[nodiscard]] const ChainQuestion& question() const { return question_; }
  [[nodiscard]] const core::Field& field() const { return field_; }
  [[nodiscard]] const mpz_class& degree() const { return degree_; }

  /// A kernel that holds (0, 0) is passed over, since it would be walked twice.
  void renew() {
    const core::Fp2 a = fp2_var(field_, {6, 0});
    question_ = {encoded(a), {}, {}, {}};
    for (int i = 0; i < points_; ++i) question_.points.push_back(encoded(random_element()));
    while (true) {
      const auto x = torsion_x_var(random_element(), degree_, curve_with(a, one(field_)));
      if (!x) continue;
      question_.kernel = encoded(*x);
      try {
        question_.answer = reference_.compute_var(question_.curve_a, question_.kernel, question_.points);
        if (!question_.answer.changed_model) return;
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::refused) throw;  // Refused: its order is short of the degree.
      }
    }
  }

 private:
  core::Fp2 random_element() {
    return fp2_var(field_, {random_.get_z_range(field_.prime()), random_.get_z_range(field_.prime())});
  }

  [[nodiscard]] Bytes encoded(const core::Fp2& x) const {
    Bytes bytes(2 * field_.bytes());
    field_.encode(bytes.data(), x.data(), 2);
    return bytes;
  }

  IsogenyChain reference_;
  core::Field field_;
  mpz_class degree_;
  int points_;
  gmp_randclass random_;
  ChainQuestion question_;
};

class ChainRunner final : public Runner {
 public:
  ChainRunner(IsogenyChain chain, std::shared_ptr<const ChainExaminer> examiner)
      : chain_(std::move(chain)), examiner_(std::move(examiner)) {}

  void prepare() override { image_ = {}; }
  void run(std::size_t /*part*/) override {
    const ChainQuestion& question = examiner_->question();
    image_ = chain_.compute_var(question.curve_a, question.kernel, question.points);
  }
  bool is_right(std::size_t /*part*/) override {
    const IsogenyChain::Image& answer = examiner_->question().answer;
    return image_.curve_a == answer.curve_a && image_.points == answer.points;
  }
  [[nodiscard]] int threads_used() const override { return chain_.threads_used(); }

 private:
  IsogenyChain chain_;
  std::shared_ptr<const ChainExaminer> examiner_;
  IsogenyChain::Image image_;
};

class ChainPeerRunner final : public Runner {
 public:
  ChainPeerRunner(std::unique_ptr<ChainImplementation> peer, std::shared_ptr<const ChainExaminer> examiner)
      : examiner_(std::move(examiner)), peer_(std::move(peer)) {}

  void prepare() override {
    const ChainQuestion& question = examiner_->question();
    peer_->load({question.curve_a, question.points}, question.kernel);
  }
  void run(std::size_t /*part*/) override { peer_->compute(); }
  bool is_right(std::size_t /*part*/) override {
    const IsogenyChain::Image& answer = examiner_->question().answer;
    const auto image = peer_->image();
    return image && are_isomorphic_var(examiner_->field(), {answer.curve_a, answer.points}, *image);
  }

 private:
  std::shared_ptr<const ChainExaminer> examiner_;  ///< It owns the field, and so outlives the peer.
  std::unique_ptr<ChainImplementation> peer_;
};

}  // namespace

Lineup open_chains(const Request& request, int available_cores, const Observer& observer) {
  ChainRequest chain = request.chain;
  if (chain.degree.empty()) chain.degree = protocol::default_chain_degree(chain.prime);
  const protocol::ChainSetting setting =
      protocol::read_chain_setting(chain.prime, chain.degree, chain.points, Options{}.model);
  const mpz_class& p = setting.prime;
  const auto examiner = std::make_shared<ChainExaminer>(chain, p, reference_options(request.schedules));
  const std::string prime = core::prime_expression(p);
  const Contestant who{.params = prime,
                       .prime_bits = core::bit_length(p),
                       .numbers = {prime, core::Factored{setting.parts}.to_string(), "1"},
                       .job = Job::chain,
                       .points = chain.points};
  Roster roster(request);
  std::vector<Series> peers;
  for (const std::string& path : request.peers) {
    auto loaded = load_chain_peer(path, examiner->field(), examiner->degree(), chain.points);
    Contestant peer = who;
    peer.peer = roster.name_library(path);
    peer.projective = loaded->is_projective();
    peers.emplace_back().entries.push_back(
        {{peer}, std::make_unique<ChainPeerRunner>(std::move(loaded), examiner)});
  }
  const auto open = [=](const Options& options, const Workbench& workbench) {
    return std::make_unique<ChainRunner>(
        IsogenyChain(chain.prime, chain.degree, chain.points, options, workbench), examiner);
  };
  std::vector<Subject> subjects;
  for (const Choice& choice : combinations(request, p)) subjects.push_back({who, choice, open, setting});
  Lineup lineup;
  lineup.renewals.emplace_back([examiner] { examiner->renew(); });
  add_series(lineup, subjects, request, available_cores, observer);
  for (Series& peer : peers) lineup.series.push_back(std::move(peer));
  return lineup;
}

}  // namespace esidh::bench
