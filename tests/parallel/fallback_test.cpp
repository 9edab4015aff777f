// The machines here are models, so no test depends on real time.

#include "parallel/fallback.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <map>
#include <random>

namespace esidh::parallel {
namespace {

using testing::ElementsAre;

/// Runs a job that takes `serial` seconds on one free core, and of which nine tenths can be shared.
class Model {
 public:
  /// It gives the time of a run from its threads and its time on free cores.
  using Machine = std::function<double(int threads, double free)>;

  explicit Model(int threads, double serial = 0.001) : fallback_(threads), serial_(serial) {}

  /// Runs for this long, and returns the mean speed-up over one free core.
  double run_for(double seconds, const Machine& machine) {
    const auto needed = [&](int threads) { return serial_ * (0.1 + 0.9 / threads); };
    double spent = 0;
    int runs = 0;
    for (seconds_on.clear(); spent < seconds; ++runs) {
      const int threads = fallback_.threads();
      const double taken = machine(threads, needed(threads));
      fallback_.record(taken, needed);
      spent += taken;
      seconds_on[threads] += taken;
    }
    return runs * serial_ / spent;
  }

  [[nodiscard]] int threads() const { return fallback_.threads(); }

  std::map<int, double> seconds_on;  ///< The last call spent this long on each number of threads.

 private:
  Fallback fallback_;
  double serial_;
};

double idle(int /*threads*/, double free) { return free; }

/// A team of more than `free_cores` meets another process, which has its core in every second 4 ms.
Model::Machine busy_beyond(int free_cores) {
  return [free_cores, random = std::minstd_rand(1)](int threads, double free) mutable {
    constexpr double slice = 0.004;
    if (threads <= free_cores) return free;
    return free + 2 * slice * std::poisson_distribution(free / slice)(random);
  };
}

TEST(Fallback, OffersAllThreadsAllButOneAndHalves) {
  EXPECT_THAT(team_sizes(1), ElementsAre(1));
  EXPECT_THAT(team_sizes(2), ElementsAre(2, 1));
  EXPECT_THAT(team_sizes(3), ElementsAre(3, 2, 1));
  EXPECT_THAT(team_sizes(12), ElementsAre(12, 11, 6, 3, 1));
}

TEST(Fallback, KeepsTheWholeTeamOnAFreeMachineThatIsInterruptedNowAndThen) {
  for (const int threads : {2, 3, 8}) {
    Model model(threads);
    int run = 0;
    model.run_for(5,
                  [&](int /*threads*/, double free) { return 1.1 * free + (++run % 500 == 0 ? 0.008 : 0); });
    EXPECT_EQ(model.seconds_on.size(), 1) << threads;
  }
}

TEST(Fallback, LosesLittleToOneCoreWhateverTheJobsLength) {
  for (const int threads : {2, 3, 8, 64}) {
    for (const double serial : {0.00002, 0.001, 0.01}) {
      EXPECT_GT(Model(threads, serial).run_for(20, busy_beyond(1)), 0.95) << threads << " " << serial;
      const auto slow_thread = [&](int size, double free) { return size > 1 ? 3 * serial : free; };
      EXPECT_GT(Model(threads, serial).run_for(20, slow_thread), 0.95) << threads << " " << serial;
    }
  }
}

TEST(Fallback, GivesUpOnlyTheCoresThatAreBusy) {
  for (const int free_cores : {7, 4, 2}) {
    Model model(8);
    model.run_for(10, busy_beyond(free_cores));
    EXPECT_GT(model.seconds_on[free_cores], 9) << free_cores;
  }
}

TEST(Fallback, ReturnsWithinTwoSecondsOfWork) {
  for (const int threads : {2, 5, 8}) {
    Model model(threads);
    model.run_for(60, busy_beyond(1));
    ASSERT_GT(model.seconds_on[1], 55);
    model.run_for(2, idle);
    model.run_for(1, idle);
    EXPECT_GE(model.seconds_on[threads], 1) << threads;
  }
}

TEST(Fallback, KeepsATeamThatGainsLittle) {
  Model model(2);
  EXPECT_GT(model.run_for(10, [](int threads, double free) { return threads == 2 ? 0.00093 : free; }), 1.06);
}

TEST(Fallback, KeepsATeamThatIsSlowedLessThanOneCore) {
  Model model(2);
  model.run_for(10, [](int /*threads*/, double free) { return 3 * free; });
  EXPECT_GT(model.seconds_on[2], 8);
}

TEST(Fallback, IsNotPutOffByAProcessThatWasStopped) {
  Model model(2);
  model.run_for(1, idle);
  model.run_for(1, [](int /*threads*/, double /*free*/) { return 3600; });
  model.run_for(0.5, idle);
  EXPECT_EQ(model.threads(), 2);
}

}  // namespace
}  // namespace esidh::parallel
