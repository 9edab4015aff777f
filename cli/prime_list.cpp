#include "cli/prime_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "bench/measure/measure.hpp"
#include "cli/console.hpp"
#include "cli/table.hpp"
#include "cli/values.hpp"
#include "core/numbers/integers.hpp"
#include "parallel/topology.hpp"
#include "primes/make_parameters.hpp"
#include "primes/rival.hpp"
#include "primes/search_file.hpp"
#include "primes/shape.hpp"
#include "render/report/run_tables.hpp"
#include "render/runs/run_files.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

using primes::Proposal;

constexpr std::size_t default_top = 20;
constexpr std::size_t max_measured = 32;

std::size_t number(const Arguments& arguments, const std::string& option, std::size_t max,
                   std::size_t otherwise) {
  return arguments.has(option) ? parse_integer(option, arguments.value(option), 1, max) : otherwise;
}

constexpr std::array<const char*, 10> headings{"prime",      "bits",        "limbs",         "gamma",
                                               "spare_bits", "bob_bits",    "limb_products", "alice_bits",
                                               "variant",    "predicted_ms"};
constexpr std::size_t unranked_headings = 7;

std::vector<std::string> cells_of(const primes::Space& space, const Proposal& proposal, bool ranked) {
  const primes::WordShape shape(space.value(proposal.candidate));
  std::vector<std::string> cells{space.expression(proposal.candidate)};
  for (const int value : {shape.bits, shape.limbs, shape.gamma, shape.spare_bits,
                          core::bit_length(space.odd_degree(proposal.candidate)), shape.limb_products}) {
    cells.push_back(std::to_string(value));
  }
  if (!ranked) return cells;
  const bool runs = proposal.predicted_ms > 0;
  cells.insert(cells.end(), {runs ? std::to_string(proposal.alice_exponent) : "",
                             runs ? std::string(to_string(proposal.variant)) : "",
                             runs ? fmt::format("{:.3f}", proposal.predicted_ms) : ""});
  return cells;
}

/// The words after `esidh params make`, quoted for a shell.
std::string make_command(const primes::Space& space, const Proposal& proposal) {
  std::vector<std::string> words = make_words(space, proposal);
  for (std::string& word : words) {
    if (!word.starts_with('-')) word = fmt::format("'{}'", word);
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

std::vector<Option> PrimeList::with_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--level", "SET",
               "The eSIDH paper's criteria for p434, p503, p610 or p751. These levels are historical: none "
               "is secure"},
              {"--all", "", "List every prime, with no default filter and no ranking"},
              {"--cores", "K", "Rank by the predicted exchange on K cores; default: the available ones"},
              {"--top", "N", "Rows of the ranked table; default: 20. JSON, CSV and --out have all"},
              {"--measure", "N", "Benchmark the best N against the eSIDH paper's prime"},
              {"--seconds", "S", "How long to measure; default: 15"},
              {"--csv", "", "Print CSV instead of a table"},
              {"--out", "FILE", "Store the result, for `primes merge` and `report`"},
              {"--force", "", "Overwrite that file if it exists"}});
  return own;
}

PrimeList::PrimeList(const Arguments& arguments, std::string out)
    : arguments_(arguments),
      out_(std::move(out)),
      top_(number(arguments, "--top", std::numeric_limits<int>::max(), default_top)),
      to_measure_(number(arguments, "--measure", max_measured, 0)) {
  if (!arguments.has("--all") || arguments.has("--cores")) {
    ranking_.cores = static_cast<int>(number(arguments, "--cores", Options::max_cores,
                                             std::min(parallel::default_cores(), Options::max_cores)));
  }
  if (arguments.has("--level")) level_ = primes::level_named(arguments.value("--level"));
  if (to_measure_ > 0 && (arguments.has("--all") || arguments.has("--csv")))
    support::fail_input("--measure goes with neither --all nor --csv; leave one out");
  if (arguments.has("--csv") && arguments.json())
    support::fail_input("--csv does not go with --json; leave one out");
  if (arguments.has("--seconds"))
    parse_positive_number("--seconds", arguments.value("--seconds"), max_seconds);
  if (!out_.empty()) support::require_writable(out_, arguments.has("--force"));
}

void PrimeList::present(primes::Search search) {
  if (!level_ && !search.level.empty()) level_ = primes::level_named(search.level);
  if (level_) {
    search.level = level_->sidh_set;
    ranking_.alice_exponent = level_->alice_exponent;
  }
  const bool ranked = !arguments_.has("--all");
  const std::vector<Proposal> proposals =
      ranked ? primes::ranked(search, ranking_, {show_progress}) : unranked(search, ranking_);
  primes::Extras extras{.cores = ranked ? ranking_.cores : 0};
  const auto write = [&](const support::Sink& sink) { write_search_file(sink, search, proposals, extras); };
  if (!out_.empty()) support::store_result(out_, write, arguments_.has("--force"));

  if (arguments_.has("--csv")) {
    print(
        fmt::format("{},make\n",
                    fmt::join(std::span(headings).first(ranked ? headings.size() : unranked_headings), ",")));
    for (const Proposal& proposal : proposals)
      print(fmt::format("{},{}\n", fmt::join(cells_of(search.space, proposal, ranked), ","),
                        fmt::join(make_words(search.space, proposal), " ")));
  } else if (arguments_.json()) {
    if (to_measure_ > 0) extras.measured = measured(search.space, proposals);
    write(print);
  } else {
    print(table(search, proposals));
    if (to_measure_ > 0) print(measured(search.space, proposals));
  }
}

std::string PrimeList::table(const primes::Search& search, const std::vector<Proposal>& proposals) const {
  const bool ranked = !arguments_.has("--all");
  std::string text = fmt::format("{} among {}", support::counted(proposals.size(), "proved prime"),
                                 support::counted(search.candidates, "candidate"));
  text += search.shard.count > 1 ? fmt::format(", in shard {}/{}.\n", search.shard.index, search.shard.count)
                                 : ".\n";
  if (level_)
    text +=
        fmt::format("The level {} is historical: it fixes sizes, and gives no security.\n", level_->sidh_set);
  const primes::Space& space = search.space;
  if (space.balance < primes::max_bits)
    text += fmt::format("a and the bits of D differ by at most {} (--balance).\n", space.balance);
  if (space.part_balance < primes::max_bits)
    text += fmt::format("Bob's parts differ by at most {} (--part-balance).\n",
                        support::counted(space.part_balance, "bit"));
  if (proposals.empty()) return text;

  std::vector<Column> columns;
  columns.reserve(headings.size());
  for (std::size_t i = 0; i < (ranked ? headings.size() : unranked_headings); ++i)
    columns.push_back({headings.at(i), i == 0 ? Align::left : Align::right});
  const std::size_t shown = ranked ? std::min(top_, proposals.size()) : proposals.size();
  for (std::size_t i = 0; i < shown; ++i) add_row(columns, cells_of(space, proposals[i], ranked));
  text += '\n' + render_table(columns);
  if (shown < proposals.size()) text += fmt::format("... and {} more (--top).\n", proposals.size() - shown);
  if (!ranked) return text;
  text += fmt::format(
      "\npredicted_ms: a full exchange on {}, simulated; empty where none runs. It "
      "follows from the degrees'\n"
      "bits and from limb_products, the cost of one Fp2 multiplication, which gamma and 8 "
      "spare bits lower.\n",
      support::counted(ranking_.cores, "core"));
  const std::string command = make_command(space, proposals.front());
  if (command.empty()) return text;
  return text + fmt::format(
                    "\nThis makes the first set as it was ranked; --csv and --json have the words for every "
                    "row:\n  esidh params make {} --out set.json\n",
                    command);
}

std::string PrimeList::measured(const primes::Space& space, const std::vector<Proposal>& proposals) const {
  bench::Request request{.variants = {Variant::automatic}, .cores = {1, ranking_.cores}};
  request.budget =
      bench::Seconds(arguments_.has("--seconds")
                         ? parse_positive_number("--seconds", arguments_.value("--seconds"), max_seconds)
                         : 15);
  request.baseline_is_first_set = true;
  for (const Proposal& proposal : proposals) {
    if (proposal.predicted_ms == 0 || request.sets.size() > to_measure_) break;
    const mpz_class p = space.value(proposal.candidate);
    if (request.sets.empty()) request.sets.push_back(primes::rival_set(level_, core::bit_length(p)));
    request.sets.push_back(primes::make_parameters(
        p, {space.expression(proposal.candidate), mpz_class(1) << proposal.alice_exponent,
            space.odd_degree(proposal.candidate)}));
  }
  if (request.sets.empty()) {
    warn("no prime of this search runs an exchange, so there is nothing to measure");
    return arguments_.json() ? "null" : "";
  }
  const bench::Results results = bench::measure(request, {.notice = warn, .progress = show_progress});
  return arguments_.json() ? render::to_summary_json(results) : '\n' + render::to_text(results);
}

}  // namespace esidh::cli
