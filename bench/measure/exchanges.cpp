#include "bench/measure/exchanges.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <map>

#include "bench/measure/choices.hpp"
#include "bench/measure/measure.hpp"
#include "bench/peers/peer.hpp"
#include "bench/peers/peer_library.hpp"
#include "core/fp_asm/backends.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

/// A core takes the items that fill its lanes as one group. With this many groups for each, a faster core can
/// take some from a slower one.
constexpr int groups_per_core = 4;

/// Every back end gets as many items as the widest, so that their rows compare.
int batch_per_core() {
  return groups_per_core * std::ranges::max(fp_asm::backends(), {}, &fp_asm::BackendRecord::width).width;
}

/// Answering is slow, so a long batch repeats its questions. Their number is odd and above any width, so no
/// two lanes of a group, and no lane of two groups in a row, have the same one.
constexpr std::size_t most_questions = 9;

/// Rounds down to a multiple.
Secret multiple_of(int factor, const Secret& secret) {
  mpz_class value;
  Bytes bytes(secret.bytes().size());
  mpz_import(value.get_mpz_t(), bytes.size(), -1, 1, 0, 0, secret.bytes().data());
  value -= value % factor;
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, value.get_mpz_t());
  return Secret(bytes);
}

class ExchangeRunner final : public Runner {
 public:
  ExchangeRunner(std::unique_ptr<Implementation> implementation, std::shared_ptr<ExchangeExaminer> examiner,
                 Contestant contestant)
      : implementation_(std::move(implementation)),
        examiner_(std::move(examiner)),
        who_(std::move(contestant)) {}

  void prepare() override {
    const bool is_first = out_[0].empty();
    question_ = examiner_->ask(items());
    if (who_.is_unchecked()) let_it_answer();
    if (who_.own_bob_layout) accept_its_key_for_bob();
    clear_outputs();
    if (!is_first || who_.batch == 0) return;
    // A batch's first call of each phase makes its workspace.
    for (const Phase phase : phases) run(phase);
    clear_outputs();
  }

  /// An agreement reads the expected key, so a wrong one is never passed on.
  void run(std::size_t part) override {
    const bool alice = part == alice_keygen || part == alice_derive;
    const Role role = alice ? Role::alice : Role::bob;
    const auto secret = (alice ? question_.alice : question_.bob).bytes();
    if (part < alice_derive) return implementation_->keygen(role, secret, out_.at(part));
    implementation_->derive(role, secret, question_.answers[alice ? bob_keygen : alice_keygen],
                            out_.at(part));
  }

  bool is_right(std::size_t part) override { return out_.at(part) == question_.answers.at(part); }
  [[nodiscard]] std::size_t items() const override { return std::max(who_.batch, 1); }
  [[nodiscard]] const Context* context() const override { return implementation_->context(); }

 private:
  void clear_outputs() {
    for (const Phase phase : phases) out_[phase].assign(question_.answers[phase].size(), 0);
  }

  /// We cannot know the key for Bob of a peer with a layout of its own. But that key must be valid, and it
  /// settles the shared secret.
  void accept_its_key_for_bob() {
    PerPhase<Bytes>& answers = question_.answers;
    implementation_->keygen(Role::bob, question_.bob.bytes(), answers[bob_keygen]);
    try {
      examiner_->reference().validate(Role::bob, answers[bob_keygen]);
    } catch (const Error&) {
      refuse_output(who_, bob_keygen);
    }
    answers[bob_derive] = answers[alice_derive] =
        examiner_->reference().derive(Role::alice, question_.alice, answers[bob_keygen]);
  }

  /// A compressed peer answers its own question, on secrets as CLN16 has them. Its two sides must then agree,
  /// on something other than zeros.
  void let_it_answer() {
    auto& [alice, bob, answers] = question_;
    alice = multiple_of(2, alice);
    bob = multiple_of(3, bob);
    for (const Phase phase : {alice_keygen, bob_keygen}) answers[phase].assign(peer_buffer_size, 0);
    implementation_->keygen(Role::alice, alice.bytes(), answers[alice_keygen]);
    implementation_->keygen(Role::bob, bob.bytes(), answers[bob_keygen]);
    implementation_->derive(Role::alice, alice.bytes(), answers[bob_keygen], answers[alice_derive]);
    if (answers[alice_derive] == Bytes(answers[alice_derive].size())) refuse_output(who_, alice_derive);
    answers[bob_derive] = answers[alice_derive];
  }

  std::unique_ptr<Implementation> implementation_;
  std::shared_ptr<ExchangeExaminer> examiner_;
  Contestant who_;
  ExchangeQuestion question_{Secret(Bytes()), Secret(Bytes()), {}};
  PerPhase<Bytes> out_;
};

/// One for each set, with compression and without.
class Examiners {
 public:
  Examiners(const Request& request, Lineup& lineup)
      : options_(reference_options(request.schedules)), lineup_(lineup) {}

  std::shared_ptr<ExchangeExaminer> of(const Parameters& set, bool compress) {
    std::shared_ptr<ExchangeExaminer>& examiner = all_[{set.name(), compress}];
    if (examiner) return examiner;
    options_.compress = compress;
    examiner = std::make_shared<ExchangeExaminer>(Context(set, options_));
    lineup_.renewals.emplace_back([kept = examiner] { kept->renew(); });
    return examiner;
  }

 private:
  Options options_;
  Lineup& lineup_;
  std::map<std::pair<std::string, bool>, std::shared_ptr<ExchangeExaminer>> all_;
};

Subject exchange_subject(const Parameters& set, const Choice& choice, bool throughput,
                         const std::shared_ptr<ExchangeExaminer>& examiner) {
  const auto open = [=](const Options& options, const Workbench& workbench) {
    const int batch = throughput ? batch_per_core() * options.cores : 0;
    return exchange_runner(std::make_unique<OwnImplementation>(Context(set, options, workbench), batch),
                           examiner, {.params = set.name(), .batch = batch});
  };
  Contestant who = contestant_on(set, Job::exchange);
  who.batch = throughput ? batch_per_core() : 0;
  return {who, choice, open,
          choice.options.compress || throughput ? std::nullopt : std::optional<Workload>(set)};
}

}  // namespace

void ExchangeExaminer::suit_peers() { bob_secret_bits_ = peer_bob_secret_bits(reference_.parameters()); }

ExchangeQuestion ExchangeExaminer::ask(std::size_t count) {
  while (questions_.size() < std::min(count, most_questions)) {
    const Secret drawn = reference_.random_secret(Role::bob);
    Bytes bob(drawn.bytes().begin(), drawn.bytes().end());
    for (int bit = bob_secret_bits_.value_or(8 * static_cast<int>(bob.size())); bit < 8 * std::ssize(bob);
         ++bit)
      bob[bit / 8] &= static_cast<std::uint8_t>(~(1U << bit % 8));
    ExchangeQuestion question{reference_.random_secret(Role::alice), Secret(bob), {}};
    PerPhase<Bytes>& answers = question.answers;
    answers[alice_keygen] = reference_.keygen(Role::alice, question.alice);
    answers[bob_keygen] = reference_.keygen(Role::bob, question.bob);
    // Bob must reach the same secret by his own route, so one value checks both phases.
    answers[bob_derive] = answers[alice_derive] =
        reference_.derive(Role::alice, question.alice, answers[bob_keygen]);
    questions_.push_back(std::move(question));
  }
  Bytes alice;
  Bytes bob;
  PerPhase<Bytes> answers;
  const auto append = [](Bytes& all, std::span<const std::uint8_t> more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (std::size_t item = 0; item < count; ++item) {
    const ExchangeQuestion& question = questions_[item % most_questions];
    append(alice, question.alice.bytes());
    append(bob, question.bob.bytes());
    for (const Phase phase : phases) append(answers[phase], question.answers[phase]);
  }
  return {Secret(alice), Secret(bob), answers};
}

std::unique_ptr<Runner> exchange_runner(std::unique_ptr<Implementation> implementation,
                                        std::shared_ptr<ExchangeExaminer> examiner,
                                        const Contestant& contestant) {
  return std::make_unique<ExchangeRunner>(std::move(implementation), std::move(examiner), contestant);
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

Lineup open_exchanges(const Request& request, int available_cores, const Observer& observer) {
  Lineup lineup;
  Roster roster(request);
  Examiners examiners(request, lineup);
  std::vector<Series> peers;
  const bool compress = !request.compressions.empty() && request.compressions[0];
  for (const std::string& path : request.peers) {
    std::vector<Peer> loaded = load_peers(path, roster.candidates(), compress);
    for (auto& [who, peer] : roster.admit(path, loaded)) {
      if (peer->batch > 0 && !request.throughput)
        support::fail_input("peer {} runs {} exchanges at once; add --throughput", path, peer->batch);
      who.batch = peer->batch;
      who.compressed = compress;
      who.own_bob_layout = peer->own_bob_layout;
      const auto examiner = examiners.of(peer->parameters, compress);
      examiner->suit_peers();
      peers.emplace_back().entries.push_back(
          {{who}, exchange_runner(std::move(peer->implementation), examiner, who)});
    }
  }
  std::vector<Subject> subjects;
  for (const Parameters& set : roster.own_sets()) {
    for (const Choice& choice : combinations(request, set))
      subjects.push_back(
          exchange_subject(set, choice, request.throughput, examiners.of(set, choice.options.compress)));
  }
  add_series(lineup, subjects, request, available_cores, observer);
  // A peer follows the rows of its set.
  for (Series& peer : peers) {
    const auto set_of = [](const Series& series) { return series.first().params; };
    const auto last = std::ranges::find(lineup.series.rbegin(), lineup.series.rend(), set_of(peer), set_of);
    lineup.series.insert(last == lineup.series.rend() ? lineup.series.end() : last.base(), std::move(peer));
  }
  return lineup;
}

}  // namespace esidh::bench
