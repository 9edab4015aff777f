#include "bench/measure/measure.hpp"

#include <gmock/gmock.h>

#include <set>

#include "bench/measure/examiner.hpp"
#include "esidh/error.hpp"
#include "parallel/topology.hpp"

namespace esidh::bench {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

Parameters small_set(const std::string& name) {
  return Parameters::load(ESIDH_SOURCE_DIR "/tests/params/sets/" + name + ".json");
}

/// What the spies of one run saw, one item for each sample.
struct Log {
  std::string order;
  std::vector<Bytes> bob_secrets;
};

/// A contestant that is right, unless told to run with another secret of Alice's or to give nothing.
class Spy final : public Implementation {
 public:
  enum class Fault { none, ignores_alices_secret, writes_no_shared_secret };

  Spy(char name, Log& log, Fault fault) : name_(name), log_(log), fault_(fault) {}

  void compute(std::size_t part, Call& call) override {
    const Role role = part % 2 == 0 ? Role::alice : Role::bob;
    const Bytes& secret =
        role == Role::alice && fault_ == Fault::ignores_alices_secret ? zero_ : call.inputs[0];
    if (part == bob_keygen && ++calls_ % 2 == 0) {  // Each timed call follows a warm-up.
      log_.order += name_;
      log_.bob_secrets.push_back(secret);
    }
    if (part < alice_derive) return context_.keygen(role, secret, call.outputs[0]);
    if (fault_ != Fault::writes_no_shared_secret)
      context_.derive(role, secret, call.inputs[1], call.outputs[0]);
  }

 private:
  char name_;
  Log& log_;
  Fault fault_;
  int calls_ = 0;
  Bytes zero_ = {0};
  Context context_{small_set("spare_3"), {.cores = 1}};
};

Lineup spies(std::string_view names, Log& log, Spy::Fault fault = Spy::Fault::none) {
  Lineup lineup;
  const auto examiner = exchange_examiner(small_set("spare_3"), {.cores = 1});
  lineup.renewals.emplace_back([examiner] { examiner->renew(); });
  for (const char name : names) {
    const Contestant who{.params = "spare_3", .peer = std::string(1, name)};
    lineup.series.emplace_back().entries.push_back(
        {{who}, examined_runner(std::make_unique<Spy>(name, log, fault), examiner, who)});
  }
  return lineup;
}

/// Does nothing, but counts its samples and claims threads.
class Idler final : public Runner {
 public:
  /// It has one thread fewer in sample number `short_in`.
  explicit Idler(int threads, int short_in = 0) : threads_(threads), short_in_(short_in) {}

  void prepare() override { ++samples_; }
  void run(std::size_t /*part*/) override { ran_ = true; }
  bool is_right(std::size_t /*part*/) override { return ran_ && !is_wrong; }
  [[nodiscard]] int threads_used() const override { return threads_ - (samples_ == short_in_ ? 1 : 0); }

  bool is_wrong = false;

 private:
  int threads_;
  int short_in_;
  int samples_ = 0;
  bool ran_ = false;
};

/// One core, and a team of two with its twins.
Lineup idlers(int short_in = 0, bool twin_is_wrong = false) {
  Lineup lineup;
  Series& series = lineup.series.emplace_back();
  for (const int cores : {1, 2}) {
    series.entries.push_back(
        {{{.params = "idle", .cores = cores}}, std::make_unique<Idler>(cores, cores == 2 ? short_in : 0)});
    auto twin = std::make_unique<Idler>(1);
    twin->is_wrong = twin_is_wrong && cores == 2;
    series.twins.push_back(std::move(twin));
  }
  return lineup;
}

std::string order_with_seed(std::uint64_t seed) {
  Log log;
  run_rounds(spies("abc", log), {.rounds = 4, .seed = seed});
  return log.order;
}

TEST(Rounds, RunEachContestantOnceInAnOrderThatTheSeedDecides) {
  const std::string order = order_with_seed(1);
  ASSERT_EQ(order.size(), 12U);
  std::set<std::string> rounds;
  for (std::size_t start = 0; start < order.size(); start += 3) rounds.insert(order.substr(start, 3));
  for (const std::string& round : rounds) EXPECT_THAT(round, UnorderedElementsAre('a', 'b', 'c'));
  EXPECT_GT(rounds.size(), 1U);
  EXPECT_EQ(order_with_seed(1), order);
  EXPECT_NE(order_with_seed(2), order);
}

TEST(Rounds, ShareSecretsWithinARoundAndRenewThemForTheNext) {
  Log log;
  run_rounds(spies("ab", log), {.rounds = 2});
  ASSERT_EQ(log.bob_secrets.size(), 4U);
  EXPECT_EQ(log.bob_secrets[0], log.bob_secrets[1]);
  EXPECT_EQ(log.bob_secrets[2], log.bob_secrets[3]);
  EXPECT_NE(log.bob_secrets[0], log.bob_secrets[2]);
}

TEST(Rounds, RefuseContestantsThatAgreeWithThemselvesAndEachOtherButAreWrong) {
  for (const auto& [fault, phase] : {std::pair(Spy::Fault::ignores_alices_secret, "alice_keygen"),
                                     std::pair(Spy::Fault::writes_no_shared_secret, "alice_derive")}) {
    Log log;
    try {
      run_rounds(spies("ab", log, fault), {.rounds = 1});
      ADD_FAILURE() << "no error in " << phase;
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), Error::Kind::refused);
      EXPECT_THAT(error.what(), HasSubstr(phase));
    }
  }
}

TEST(Rounds, RecordTheFewestThreadsThatAnySampleUsedAndThenKeepNoControl) {
  const Row team = run_rounds(idlers(2), {.rounds = 3}).rows.at(1);
  EXPECT_EQ(team.threads, 1);
  EXPECT_FALSE(team.has_control());
}

TEST(Rounds, GiveATeamAControlOnEachOfItsCoresInEveryRound) {
  if (parallel::available_cores() < 2) GTEST_SKIP() << "needs two cores";
  const Results results = run_rounds(idlers(), {.rounds = 3});
  EXPECT_FALSE(results.rows.at(0).has_control());
  const Control& control = results.rows.at(1).control;
  ASSERT_EQ(control.cpus.size(), 2U);
  EXPECT_NE(control.cpus[0], control.cpus[1]);
  EXPECT_THAT(control.cores_ns, ElementsAre(SizeIs(3), SizeIs(3)));
  EXPECT_EQ(control.alone_ns, results.rows[0].totals_ns());
  EXPECT_THROW(run_rounds(idlers(0, true), {.rounds = 1}), Error);
}

TEST(Rounds, LetEveryTwinServeInTheControlsInTurn) {
  if (parallel::available_cores() < 2) GTEST_SKIP() << "needs two cores";
  // The one-core row reaches the third twin only in the fourth round, so here a control must find it wrong.
  Lineup lineup = idlers();
  auto third = std::make_unique<Idler>(1);
  third->is_wrong = true;
  lineup.series[0].twins.push_back(std::move(third));
  EXPECT_THROW(run_rounds(std::move(lineup), {.rounds = 3}), Error);
}

TEST(Rounds, TimeEachCopyOfAOneCoreRowInTurn) {
  const auto without_its_team = [] {
    Lineup lineup = idlers(0, true);
    lineup.series[0].entries.pop_back();
    return lineup;
  };
  EXPECT_EQ(run_rounds(without_its_team(), {.rounds = 2}).rounds(), 2U);
  EXPECT_THROW(run_rounds(without_its_team(), {.rounds = 3}), Error);
}

TEST(Rounds, ShowTheTimeLeft) {
  std::vector<std::string> stages;
  const Observer observer{.progress = [&](std::string_view stage, double) { stages.emplace_back(stage); }};
  run_rounds(idlers(), {.rounds = 3}, observer);
  EXPECT_THAT(stages, Contains(HasSubstr(" s left")));
}

TEST(Rounds, DropTheRoundThatAnInterruptionCutsShort) {
  Log log;
  const Results results =
      run_rounds(spies("abc", log), {.rounds = 9}, {.interrupted = [&] { return log.order.size() >= 6; }});
  EXPECT_TRUE(results.interrupted);
  for (const Row& row : results.rows) EXPECT_EQ(row.rounds(), 2U);
}

TEST(Rounds, RunOnceWhenTheBudgetIsAlreadySpent) {
  Log log;
  EXPECT_EQ(run_rounds(spies("a", log), {.budget = Seconds(0)}).rounds(), 1U);
}

/// Such as "bob_3_7 crt 2", with a "?" for a row that cannot be measured.
std::vector<std::string> rows_of(const Request& request, int available_cores, const Observer& observer = {}) {
  std::vector<std::string> rows;
  for (const Series& series : open_lineup(request, available_cores, observer).series) {
    for (const Entry& entry : series.entries) {
      const Contestant& c = entry.row.contestant;
      if (entry.listed)
        rows.push_back(c.params + ' ' + c.variant + ' ' + std::to_string(c.cores) +
                       (entry.runner ? "" : "?"));
    }
  }
  return rows;
}

TEST(Lineup, AddsTheBaselineAndKeepsRowsBeyondTheMachine) {
  const Request request = {
      .sets = {small_set("bob_5"), small_set("bob_3_7")}, .variants = {Variant::crt}, .cores = {8, 2}};
  EXPECT_THAT(rows_of(request, 2), ElementsAre("bob_5 sidh 1", "bob_5 sidh 2", "bob_5 sidh 8?",
                                               "bob_3_7 crt 2", "bob_3_7 crt 8?"));
}

TEST(Lineup, GivesAnExtendedSetItsOwnBaselineWhenAlone) {
  const Request request = {
      .sets = {small_set("bob_3_7")}, .variants = {Variant::crt, Variant::naive}, .cores = {2}};
  EXPECT_THAT(rows_of(request, 2), ElementsAre("bob_3_7 crt 1", "bob_3_7 crt 2", "bob_3_7 naive 2"));
}

TEST(Lineup, ListsNoContestantTwice) {
  const Request request = {.sets = {small_set("bob_5"), small_set("bob_5")},
                           .variants = {Variant::automatic, Variant::sidh},
                           .cores = {1}};
  EXPECT_THAT(rows_of(request, 1), ElementsAre("bob_5 sidh 1"));
}

TEST(Lineup, ChecksAgainstTheScheduleThatIsNotMeasured) {
  for (const Schedule schedule : {Schedule::graph, Schedule::per_curve}) {
    EXPECT_NE(reference_options({schedule}).schedule, schedule);
  }
}

TEST(Lineup, KeepsOneCoreAndAllCoresWhenTheBudgetIsShortAndSaysSo) {
  std::vector<std::string> notices;
  const Observer observer = {.notice = [&](const std::string& line) { notices.push_back(line); }};
  EXPECT_THAT(rows_of({.sets = {small_set("bob_5")}, .budget = Seconds(0)}, 6, observer),
              ElementsAre("bob_5 sidh 1", "bob_5 sidh 6"));
  EXPECT_THAT(notices, ElementsAre(HasSubstr("2, 4, 3")));
}

TEST(Lineup, ThinsOutTheDefaultCoreCountsOfALargeMachine) {
  EXPECT_THAT(default_core_counts(1), ElementsAre(1));
  EXPECT_THAT(default_core_counts(4), UnorderedElementsAre(1, 2, 3, 4));
  EXPECT_THAT(default_core_counts(12), UnorderedElementsAre(1, 2, 3, 4, 8, 12));
  EXPECT_THAT(default_core_counts(96), UnorderedElementsAre(1, 2, 3, 4, 8, 16, 32, 64));
}

// From Python: (3**137).bit_length() - 1, and so on.
TEST(Peer, TakesBobsSecretBelowTheLargestPowerOfTwoInHisRange) {
  EXPECT_EQ(peer_bob_secret_bits(Parameters::load("p434")), 217);
  EXPECT_EQ(peer_bob_secret_bits(Parameters::load("p503")), 252);
  EXPECT_EQ(peer_bob_secret_bits(Parameters::load("p765")), 376);
  EXPECT_EQ(peer_bob_secret_bits(small_set("degrees_8_and_15")), 3);
}

}  // namespace
}  // namespace esidh::bench
