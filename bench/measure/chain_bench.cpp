#include "bench/measure/chain_bench.hpp"

#include <algorithm>
#include <random>

#include "bench/measure/generator.hpp"
#include "bench/measure/lineup.hpp"
#include "bench/reproduce/readings.hpp"
#include "bench/results/environment.hpp"
#include "core/parameter_set.hpp"
#include "esidh/chain.hpp"
#include "esidh/detail/machine.hpp"
#include "esidh/detail/numbers.hpp"
#include "parallel/topology.hpp"

namespace esidh::bench {
namespace {

struct ChainQuestion {
  Bytes curve_a;
  Bytes kernel;
  std::vector<Bytes> points;
  IsogenyChain::Image answer;
};

class Examiner {
 public:
  Examiner(const ChainRequest& chain, const mpz_class& p, Schedule schedule)
      : reference_(chain.prime, chain.degree, chain.points, {.cores = 1, .schedule = schedule}),
        field_(p, core::Field::best_backend()),
        degree_(detail::read_positive(chain.degree, core::Field::max_bits + 1)),
        points_(chain.points),
        random_(gmp_randinit_default) {
    if ((p + 1) % degree_ != 0)
      detail::fail_input("the degree does not divide p+1, so the curve has no such kernel; give a divisor");
    random_.seed(std::random_device{}());
  }

  /// A kernel that holds (0, 0) is passed over, since it would be walked twice.
  ChainQuestion ask() {
    const core::Fp2 a = fp2_var(field_, {6, 0});
    ChainQuestion question{encoded(a), {}, {}, {}};
    for (int i = 0; i < points_; ++i) question.points.push_back(encoded(random_element()));
    while (true) {
      const auto x = torsion_x_var(random_element(), degree_, curve_with(a, one(field_)));
      if (!x) continue;
      question.kernel = encoded(*x);
      try {
        question.answer = reference_.compute_var(question.curve_a, question.kernel, question.points);
        if (!question.answer.changed_model) return question;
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
};

struct ChainRunner {
  Options options;
  IsogenyChain chain;
  std::vector<std::int64_t> samples_ns{};
  int threads = Options::max_cores;

  void sample(const ChainQuestion& question) {
    const auto compute = [&] {
      return chain.compute_var(question.curve_a, question.kernel, question.points);
    };
    for (const auto end = Clock::now() + warm_up_time; Clock::now() < end;) compute();
    const auto start = Clock::now();
    const IsogenyChain::Image image = compute();
    samples_ns.push_back(std::chrono::nanoseconds(Clock::now() - start).count());
    threads = std::min(threads, chain.threads_used());
    if (image.curve_a != question.answer.curve_a || image.points != question.answer.points) {
      detail::refuse("the chain on {} cores gave a wrong result; this is a fault in esidh, please report it",
                     options.cores);
    }
  }
};

std::vector<ChainRunner> open_runners(const ChainRequest& chain, const Request& request,
                                      const Observer& observer) {
  const int available = parallel::available_cores();
  std::vector<int> counts = request.cores.empty() ? default_core_counts(available) : request.cores;
  if (std::erase_if(counts, [&](int cores) { return cores > available; }) > 0) {
    observer.notice(fmt::format(
        "a chain is only measured, so rows with more than the {} available cores are left out", available));
  }
  if (std::count(counts.begin(), counts.end(), 1) == 0) counts.push_back(1);
  std::sort(counts.begin(), counts.end());
  std::vector<ChainRunner> runners;
  for (const Schedule schedule :
       request.schedules.empty() ? std::vector{Schedule::graph} : request.schedules) {
    for (const Model model : request.models.empty() ? std::vector{Model::montgomery} : request.models) {
      for (const Backend backend :
           request.backends.empty() ? std::vector{Backend::automatic} : request.backends) {
        for (const int cores : counts) {
          const Options options{.cores = cores,
                                .schedule = schedule,
                                .backend = detail::usable_backend(
                                    backend, detail::read_positive(chain.prime, core::Field::max_bits)),
                                .model = model};
          runners.push_back({options, IsogenyChain(chain.prime, chain.degree, chain.points, options)});
        }
      }
    }
  }
  return runners;
}

}  // namespace

Table measure_chain(const ChainRequest& given, const Request& request, const Observer& observer) {
  const auto start = Clock::now();
  const mpz_class p = detail::read_positive(given.prime, core::Field::max_bits);
  ChainRequest chain = given;
  if (chain.degree.empty())
    chain.degree = core::Factored{core::factor_small(p + 1, strategies::max_degree).powers}.to_string();
  std::vector<ChainRunner> runners = open_runners(chain, request, observer);
  Examiner examiner(chain, p,
                    runners[0].options.schedule == Schedule::graph ? Schedule::per_curve : Schedule::graph);

  std::vector<ChainRunner*> order(runners.size());
  std::transform(runners.begin(), runners.end(), order.begin(), [](ChainRunner& runner) { return &runner; });
  Generator generator(request.seed);
  int rounds = 0;
  for (double used = 0; rounds == 0 || (used < 1 && !observer.interrupted());) {
    observer.progress("measuring", used);
    const ChainQuestion question = examiner.ask();
    generator.shuffle(order);
    for (ChainRunner* runner : order) runner->sample(question);
    used = std::max(1.0 * ++rounds / request.rounds,
                    request.budget ? (Clock::now() - start) / *request.budget : 0.0);
  }

  Table table{"chain",
              fmt::format("One isogeny of degree {} for p = {}, carrying {} points", chain.degree,
                          core::prime_expression(p), chain.points),
              {"schedule", "backend", "cores", "used", "ms", "median", "speed-up"}};
  if (!request.models.empty()) table.headings.emplace_back("model");
  for (const ChainRunner& runner : runners) {
    const auto milliseconds = [&](double fraction) {
      return Cell(quantile(runner.samples_ns, fraction) / 1e6, 3, Source::measured);
    };
    table.rows.push_back(
        {std::string(to_string(runner.options.schedule)), std::string(to_string(runner.options.backend)),
         std::to_string(runner.options.cores), std::to_string(runner.threads), milliseconds(0.1),
         milliseconds(0.5), measured_ratio(runners[0].samples_ns, runner.samples_ns)});
    if (!request.models.empty()) table.rows.back().emplace_back(std::string(to_string(runner.options.model)));
  }
  const Environment environment = current_environment();
  table.notes = {
      fmt::format("ms: the tenth percentile of {} interleaved rounds, outputs checked. speed-up: over the "
                  "first row. {}, {}, commit {}.",
                  rounds, environment.cpu, environment.compiler, environment.commit)};
  return table;
}

}  // namespace esidh::bench
