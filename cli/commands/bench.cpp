#include <fmt/format.h>

#include <limits>

#include "bench/measure/measure.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/run_options.hpp"
#include "cli/values.hpp"
#include "esidh/chain.hpp"
#include "render/report/run_tables.hpp"
#include "render/runs/run_files.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace esidh::cli {
namespace {

// The limits of a run that names none.
constexpr int default_rounds = 200;
constexpr bench::Seconds default_budget{15};
constexpr bench::Seconds default_budget_for_precision{120};

/// Which job the options name, and what only that job takes.
void read_job(const Arguments& arguments, bench::Request& request) {
  if (arguments.has("--compress"))
    arguments.refuse_any({"--prime", "--kem", "--operations"}, "does not go with --compress");
  if (arguments.has("--throughput"))
    arguments.refuse_any({"--kem", "--operations"}, "does not go with --throughput");
  if (arguments.has("--prime")) {
    arguments.refuse_any({"--params", "--variant", "--kem", "--operations", "--versus-first",
                          "--alice-strategy", "--bob-strategy"},
                         "does not go with --prime");
    request.job = bench::Job::chain;
    request.chain.shape = read_shape(arguments);
    request.chain.prime = arguments.value("--prime");
    if (arguments.has("--degree")) request.chain.degree = arguments.value("--degree");
    if (arguments.has("--points"))
      request.chain.points = static_cast<int>(
          parse_integer("--points", arguments.value("--points"), 0, IsogenyChain::max_points));
    return;
  }
  arguments.refuse_any({"--degree", "--points", "--strategy-in", "--dimension", "--no-extra-torsion"},
                       "needs --prime");
  if (arguments.has("--kem")) request.job = bench::Job::kem;
  if (!arguments.has("--operations")) return;
  arguments.refuse_any({"--variant", "--schedule", "--cores", "--peer", "--kem", "--slow-thread",
                        "--fallback", "--alice-strategy", "--bob-strategy", "--without", "--costs"},
                       "does not go with --operations");
  request.job = bench::Job::operation;
  if (arguments.value("--operations") != "all")
    request.operations = parse_list("--operations", arguments.value("--operations"));
}

void read_limits(const Arguments& arguments, bench::Request& request) {
  if (arguments.has("--rounds")) {
    request.rounds = static_cast<int>(
        parse_integer("--rounds", arguments.value("--rounds"), 1, bench::Request::max_rounds));
  }
  if (arguments.has("--precision")) {
    std::string_view percent = arguments.value("--precision");
    if (percent.ends_with('%')) percent.remove_suffix(1);
    request.precision = parse_positive_number("--precision", percent, 100) / 100;
  }
  if (arguments.has("--seconds")) {
    request.budget =
        bench::Seconds(parse_positive_number("--seconds", arguments.value("--seconds"), max_seconds));
  } else if (!arguments.has("--rounds")) {
    request.budget = request.precision > 0 ? default_budget_for_precision : default_budget;
    if (request.precision == 0) request.rounds = default_rounds;
  }
}

bench::Request read_request(const Arguments& arguments) {
  auto [variants, own_variants] = read_variant_list(arguments);
  bench::Request request = {.sets = read_sets(arguments),
                            .variants = std::move(variants),
                            .own_variants = std::move(own_variants),
                            .schedules = read_choice_list(arguments, "schedule", &Options::schedule),
                            .backends = read_choice_list(arguments, "backend", &Options::backend),
                            .models = read_choice_list(arguments, "model", &Options::model),
                            .compressions = {arguments.has("--compress")},
                            .throughput = arguments.has("--throughput"),
                            .fallback = arguments.has("--fallback")};
  for (const std::string& path : arguments.values("--peer")) request.peers.push_back({path});
  request.baseline_is_first_set = arguments.has("--versus-first");
  if (arguments.has("--cores")) {
    request.cores = parse_integer_list("--cores", arguments.value("--cores"), 1, Options::max_cores);
  }
  if (arguments.has("--seed")) {
    request.seed =
        parse_integer("--seed", arguments.value("--seed"), 0, std::numeric_limits<std::uint64_t>::max());
  }
  if (arguments.has("--slow-thread")) {
    request.slow_thread = parse_positive_number("--slow-thread", arguments.value("--slow-thread"), 100);
    if (request.slow_thread < 1)
      support::fail_input("--slow-thread multiplies a thread's time, so it cannot be {}; give 1 or more",
                          request.slow_thread);
  }
  read_limits(arguments, request);
  read_job(arguments, request);
  request.overrides = read_overrides_of_rows(arguments);
  return request;
}

void run_bench(const Arguments& arguments) {
  const bench::Request request = read_request(arguments);
  const bool overwrite = arguments.has("--force");
  if (arguments.has("--out")) support::require_writable(arguments.value("--out"), overwrite);

  defer_interruption();
  const bench::Results results =
      bench::measure(request, {.notice = warn, .progress = show_progress, .interrupted = interrupted});
  if (results.rounds() == 0) {
    warn("interrupted before the first round was complete, so there is nothing to report");
  } else {
    if (results.interrupted) warn(fmt::format("interrupted; rounds completed: {}", results.rounds()));
    // Printing comes first because it cannot throw: a failure of either leaves the other.
    print(arguments.json() ? render::to_summary_json(results) : render::to_text(results));
    if (arguments.has("--out"))
      support::store_result(arguments.value("--out"), render::to_result_file(results), overwrite);
  }
  resume_interruption();
}

}  // namespace

Command bench_command() {
  std::vector<Option> options{
      {"--params", "LIST", "Names or files; default: the peers' sets, or p751,p765,p434,p443"},
      {"--cores", "LIST", "Such as 1,2,4 or 1..8; default: from 1 to all available"}};
  for (Option& choice : choice_options(true)) {
    if (choice.name == "--variant") choice.help += "; default: all that fit";
    options.push_back(std::move(choice));
  }
  for (const Option& option : workbench_options(Computes::either, true)) options.push_back(option);
  options.insert(
      options.end(),
      {{"--peer", "LIB.so",
        "Also run this library: PQCrypto-SIDH's API or, with --prime, ours or SQIsign's; repeatable",
        Option::Use::repeatable},
       {"--compress", "", "With compressed keys, in the peers too"},
       {"--throughput", "",
        "Run batches of independent exchanges or chains, and give their number per second"},
       {"--slow-thread", "FACTOR", "Make the second thread of each team that many times slower, such as 1.6"},
       {"--fallback", "", "Also run teams that may fall back to fewer threads, and compare mean times"},
       {"--versus-first", "", "Give all speed-ups over the first set on one core"},
       {"--kem", "", "Measure SIKE's three operations instead of exchanges"},
       {"--prime", "PRIME", "Measure one isogeny chain for this prime instead of exchanges"},
       {"--degree", "EXPR", "With --prime; default: the part of p+1 with primes up to 127"},
       {"--points", "N", "With --prime: the points carried; default: 3"},
       shape_options()[0],
       shape_options()[1],
       {"--operations", "LIST",
        "Measure single operations instead: all, or names such as fp2_mul,evaluate_4"},
       {"--precision", "PERCENT",
        fmt::format("Stop once every ratio's interval is within that much, or after {} s without --seconds",
                    default_budget_for_precision.count())},
       {"--rounds", "N", "Stop after N rounds"},
       {"--seconds", "S",
        fmt::format("Measure for S seconds, after set-up; with no limit, {} s or {} rounds",
                    default_budget.count(), default_rounds)},
       {"--seed", "N", "For the order of the contestants; default: 1"},
       {"--out", "FILE", "Store the raw samples"},
       {"--force", "", "Overwrite that file if it exists"}});
  return {"bench", "Measure key exchanges side by side, on 1 to k cores", options, run_bench};
}

}  // namespace esidh::cli
