#include <fmt/core.h>

#include <limits>

#include "bench/measure/chain_bench.hpp"
#include "bench/measure/kem_bench.hpp"
#include "bench/measure/measure.hpp"
#include "bench/results/result_file.hpp"
#include "bench/tables/formats.hpp"
#include "cli/bench_table.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/values.hpp"
#include "esidh/chain.hpp"
#include "esidh/detail/files.hpp"

namespace esidh::cli {
namespace {

// The limits of a run that names none.
constexpr int default_rounds = 200;
constexpr bench::Seconds default_budget{15};

/// The values of a run option that takes a list here.
template <class T>
std::vector<T> choices(const Arguments& arguments, const std::string& name, T Options::*member) {
  std::vector<T> values;
  const std::string option = "--" + name;
  if (!arguments.has(option)) return values;
  for (const std::string& item : parse_list(option, arguments.value(option))) {
    Options options;
    options.set(name, item);
    values.push_back(options.*member);
  }
  return values;
}

bench::Request read_request(const Arguments& arguments) {
  bench::Request request = {.variants = choices(arguments, "variant", &Options::variant),
                            .schedules = choices(arguments, "schedule", &Options::schedule),
                            .backends = choices(arguments, "backend", &Options::backend),
                            .models = choices(arguments, "model", &Options::model),
                            .peers = arguments.values("--peer"),
                            .compress = arguments.has("--compress"),
                            .throughput = arguments.has("--throughput")};
  if (arguments.has("--cores")) {
    request.cores = parse_integer_list("--cores", arguments.value("--cores"), 1, Options::max_cores);
  }
  if (arguments.has("--seed")) {
    request.seed =
        parse_integer("--seed", arguments.value("--seed"), 0, std::numeric_limits<std::uint64_t>::max());
  }
  if (arguments.has("--rounds")) {
    request.rounds = static_cast<int>(
        parse_integer("--rounds", arguments.value("--rounds"), 1, bench::Request::max_rounds));
  }
  if (arguments.has("--seconds")) {
    request.budget =
        bench::Seconds(parse_positive_number("--seconds", arguments.value("--seconds"), max_seconds));
  } else if (!arguments.has("--rounds")) {
    request.rounds = default_rounds;
    request.budget = default_budget;
  }
  if (arguments.has("--params")) {
    for (const std::string& set : parse_list("--params", arguments.value("--params"))) {
      request.sets.push_back(Parameters::load(set));
    }
  }
  return request;
}

void report_table(const Arguments& arguments, const bench::Table& table) {
  print(arguments.json() ? to_table_file(table) : to_text(table));
  if (arguments.has("--out"))
    detail::write_file(arguments.value("--out"), to_table_file(table),
                       {.overwrite = arguments.has("--force")});
}

void run_kem(const Arguments& arguments, const bench::Request& request) {
  defer_interruption();
  report_table(arguments, measure_kem(request, {warn, show_progress, interrupted}));
  resume_interruption();
}

void run_chain(const Arguments& arguments, const bench::Request& request) {
  arguments.refuse_any({"--params", "--variant", "--peer", "--kem"}, "does not go with --chain");
  bench::ChainRequest chain{arguments.value("--chain")};
  if (arguments.has("--degree")) chain.degree = arguments.value("--degree");
  if (arguments.has("--points"))
    chain.points =
        static_cast<int>(parse_integer("--points", arguments.value("--points"), 0, IsogenyChain::max_points));
  defer_interruption();
  report_table(arguments, measure_chain(chain, request, {warn, show_progress, interrupted}));
  resume_interruption();
}

void run_bench(const Arguments& arguments) {
  bench::Request request = read_request(arguments);
  request.baseline_is_first_set = arguments.has("--versus-first") && !request.sets.empty();
  const bool overwrite = arguments.has("--force");
  if (arguments.has("--out")) detail::require_writable(arguments.value("--out"), overwrite);

  if (request.compress) arguments.refuse_any({"--chain", "--kem"}, "does not go with --compress");
  if (request.throughput) arguments.refuse_any({"--chain", "--kem"}, "does not go with --throughput");
  if (arguments.has("--chain")) return run_chain(arguments, request);
  arguments.refuse_any({"--degree", "--points"}, "needs --chain");
  if (arguments.has("--kem")) return run_kem(arguments, request);

  defer_interruption();
  const bench::Results results =
      bench::measure(request, {.notice = warn, .progress = show_progress, .interrupted = interrupted});
  if (results.rounds() == 0) {
    warn("interrupted before the first round was complete, so there is nothing to report");
  } else {
    if (results.interrupted) warn(fmt::format("interrupted; rounds completed: {}", results.rounds()));
    // Printing comes first because it cannot throw: a failure of either leaves the other.
    print(arguments.json() ? bench::to_summary_json(results) : render_bench_table(results));
    if (arguments.has("--out")) {
      detail::write_file(arguments.value("--out"), bench::to_result_file(results), {.overwrite = overwrite});
    }
  }
  resume_interruption();
}

}  // namespace

Command bench_command() {
  return {"bench",
          "Measure key exchanges side by side, on 1 to k cores",
          {{"--params", "LIST", "Names or files; default: the peers' sets, or p751,p765,p434,p443"},
           {"--variant", "LIST", "Of sidh, naive, parallel, crt and auto; default: all that fit"},
           {"--cores", "LIST", "Such as 1,2,4 or 1..8; default: from 1 to all available"},
           {"--schedule", "LIST", "Of graph (default) and per-curve"},
           {"--model", "LIST", "Of montgomery (default), edwards, edwards-montgomery-ladder and hybrid"},
           {"--backend", "LIST", "Of auto (default), portable, adx and avx2"},
           {"--peer", "LIB.so", "Also run this library with PQCrypto-SIDH's API; repeatable",
            Option::Use::repeatable},
           {"--compress", "", "With compressed keys, in the peers too"},
           {"--throughput", "", "Run batches of independent exchanges, and give exchanges per second"},
           {"--versus-first", "", "Give all speed-ups over the first set on one core"},
           {"--kem", "", "Measure SIKE's three operations instead of exchanges"},
           {"--chain", "PRIME", "Measure one isogeny chain for this prime instead of exchanges"},
           {"--degree", "EXPR", "With --chain; default: the part of p+1 with primes up to 127"},
           {"--points", "N", "With --chain: the points carried; default: 3"},
           {"--rounds", "N", "Stop after N rounds"},
           {"--seconds", "S",
            fmt::format("Stop within S seconds; with neither limit, {} s or {} rounds",
                        default_budget.count(), default_rounds)},
           {"--seed", "N", "For the order of the contestants and the bootstrap; default: 1"},
           {"--out", "FILE", "Store the raw samples"},
           {"--force", "", "Overwrite that file if it exists"}},
          run_bench};
}

}  // namespace esidh::cli
