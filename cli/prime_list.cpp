#include "cli/prime_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <span>
#include <tuple>
#include <utility>

#include "bench/measure/measure.hpp"
#include "bench/results/build_stamp.hpp"
#include "cli/console.hpp"
#include "cli/interruption.hpp"
#include "cli/table.hpp"
#include "cli/values.hpp"
#include "core/numbers/integers.hpp"
#include "parallel/topology.hpp"
#include "primes/make_parameters.hpp"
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

std::vector<Column> empty_columns(bool ranked) {
  std::vector<Column> columns;
  columns.reserve(headings.size());
  for (std::size_t i = 0; i < (ranked ? headings.size() : unranked_headings); ++i)
    columns.push_back({headings.at(i), i == 0 ? Align::left : Align::right});
  return columns;
}

/// The command that makes a proposal's set, quoted for a shell.
std::string make_command(const primes::Space& space, const Proposal& proposal, std::string_view file) {
  std::vector<std::string> words = make_words(space, proposal);
  for (std::string& word : words) {
    if (!word.starts_with('-')) word = fmt::format("'{}'", word);
  }
  return fmt::format("  esidh params make {} --out {}\n", fmt::join(words, " "), file);
}

Parameters set_of(const primes::Space& space, const Proposal& proposal) {
  return primes::make_parameters(space.value(proposal.candidate),
                                 {space.expression(proposal.candidate), core::two_to(proposal.alice_exponent),
                                  space.odd_degree(proposal.candidate)});
}

/// These names may have been made by the program, so the check of the command line has not seen them.
std::string checkpoint_beside(const std::string& out, const std::string& given, const Arguments& arguments) {
  if (out.empty() || support::is_stream(out)) return given;
  std::string path = given.empty() ? out + ".checkpoint" : given;
  if (support::would_clash(out, path)) {
    support::fail_input(
        "the checkpoint {} and the result {} would be one file; give --checkpoint another name",
        support::in_quotes(path), support::in_quotes(out));
  }
  // A finished checkpoint can be one of the files of a merge, which must stay as it is.
  const auto is_input = [&](const std::string& input) { return support::would_clash(path, input); };
  return std::ranges::any_of(arguments.values("FILE"), is_input) ? "" : path;
}

}  // namespace

std::optional<int> read_alice_exponent(const Arguments& arguments) {
  if (!arguments.has("--alice-degree")) return std::nullopt;
  const mpz_class degree = primes::read_number(arguments.value("--alice-degree"));
  const int exponent = core::bit_length(degree) - 1;
  if (exponent < 2 || degree != core::two_to(exponent)) {
    support::fail_input("--alice-degree is {}; a search needs a power of 2 from 4 on, written like 2^285",
                        support::in_quotes(arguments.value("--alice-degree")));
  }
  return exponent;
}

std::vector<Option> PrimeList::with_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"--level", "LEVEL",
               "A number of bits such as 570, or the eSIDH paper's criteria for p434, p503, p610 or p751. No "
               "level is secure"},
              {"--alice-degree", "EXPR",
               "A power of 2; default: the level's, or the largest that both parties reach in every prime"},
              {"--all", "", "List every prime, with no default filter and no ranking"},
              {"--cores", "K", "Rank by the predicted exchange on K cores; default: the available ones"},
              {"--top", "N",
               "Rows shown, fewer being quicker; default: 20 unless --all. JSON, CSV and --out have all"},
              {"--measure", "N", "Race the best N against the best SIDH prime and the eSIDH paper's prime"},
              {"--seconds", "S", "With --measure: how long to measure; default: 15"},
              {"--csv", "", "Print CSV instead of a table"},
              {"--out", "FILE", "Store the result, for `primes merge` and `report`"},
              {"--checkpoint", "FILE", "Save the progress here, and resume from it; default: beside --out"},
              {"--force", "", "Overwrite the file of --out if it exists"}});
  return own;
}

PrimeList::PrimeList(const Arguments& arguments, std::string out, const std::string& checkpoint)
    : arguments_(arguments),
      out_(std::move(out)),
      top_(number(arguments, "--top", std::numeric_limits<int>::max(), default_top)),
      to_measure_(number(arguments, "--measure", max_measured, 0)),
      alice_exponent_(read_alice_exponent(arguments)) {
  const auto cores = static_cast<int>(number(arguments, "--cores", Options::max_cores, 0));
  if (!arguments.has("--all"))
    extras_.cores = cores > 0 ? cores : std::min(parallel::default_cores(), Options::max_cores);
  if (arguments.has("--level")) level_ = primes::level_named(arguments.value("--level")).name;
  if (to_measure_ > 0 && (arguments.has("--all") || arguments.has("--csv")))
    support::fail_input("--measure goes with neither --all nor --csv; leave one out");
  if (arguments.has("--csv") && arguments.json())
    support::fail_input("--csv does not go with --json; leave one out");
  if (arguments.has("--all")) arguments.refuse_any({"--cores"}, "is for the ranking, which --all turns off");
  if (to_measure_ == 0) arguments.refuse_any({"--seconds"}, "needs --measure");
  if (arguments.has("--seconds"))
    parse_positive_number("--seconds", arguments.value("--seconds"), max_seconds);
  if (!out_.empty()) support::require_writable(out_, arguments.has("--force"));
  checkpoint_.emplace(checkpoint_beside(out_, checkpoint, arguments));
}

void PrimeList::finish() {
  primes::Checkpoint& checkpoint = checkpoint_.value();
  const auto state = [&] {
    if (!search_.complete || search_.forecasts.empty())
      return fmt::format("{} of {}", search_.tested, support::counted(search_.candidates, "candidate"));
    const auto is_known = [](const primes::Forecasts& each) { return each.quick.picoseconds > 0; };
    return fmt::format("ranking {} of {}", std::ranges::count_if(search_.forecasts, is_known),
                       support::counted(search_.primes.size(), "prime"));
  };
  const bool resumes = checkpoint.resume(search_);
  const primes::Ranking ranking{arguments_.has("--top")
                                    ? primes::Ranking::places_for(std::max(top_, to_measure_), extras_.cores)
                                    : primes::Ranking::most_finalists,
                                bench::build_stamp::commit};
  if (search_.complete && extras_.cores > 0 && drop_foreign_forecasts(search_, ranking, extras_.cores))
    warn(
        "the checkpoint was ranked with other options, or by another build or CPU, so the ranking starts "
        "anew");
  if (resumes) warn("resuming after " + state());

  defer_interruption();
  const primes::Watcher watcher{
      show_progress, [&](const primes::Search& so_far) { checkpoint.save_if_due(so_far); }, interrupted};
  if (!search_.complete) primes::advance(search_, watcher);
  if (extras_.cores > 0 && !interrupted()) {
    checkpoint.save(search_);
    primes::Forecaster forecaster(extras_.cores, interrupted);
    proposals_ = primes::ranked(search_, ranking, forecaster, watcher);
    if (!proposals_.empty()) {
      checkpoint.save(search_);
      extras_.best_sidh = best_sidh(search_, proposals_.front(), forecaster, watcher);
    }
  }
  if (proposals_.empty()) checkpoint.save(search_);
  if (interrupted()) {
    warn(fmt::format(
        "interrupted after {}; {}", state(),
        checkpoint.is_kept() ? "the same command resumes" : "--out or --checkpoint would keep such work"));
  }
  resume_interruption();
  if (extras_.cores == 0) proposals_ = unranked(search_);
}

void PrimeList::present(primes::Search search) {
  search_ = std::move(search);
  if (!level_.empty()) search_.level = level_;
  if (!level_.empty() || alice_exponent_) search_.alice_exponent = alice_exponent_;
  finish();

  const auto write = [&](const support::Sink& sink) {
    write_search_file(sink, search_, proposals_, extras_);
  };
  if (!out_.empty()) support::store_result(out_, write, arguments_.has("--force"));
  if (!arguments_.has("--checkpoint")) checkpoint_.value().remove();
  if (arguments_.has("--csv")) {
    const bool ranked = extras_.cores > 0;
    print(
        fmt::format("{},make\n",
                    fmt::join(std::span(headings).first(ranked ? headings.size() : unranked_headings), ",")));
    for (const Proposal& proposal : proposals_)
      print(fmt::format("{},{}\n", fmt::join(cells_of(search_.space, proposal, ranked), ","),
                        fmt::join(make_words(search_.space, proposal), " ")));
    return;
  }
  if (!arguments_.json()) print(table());
  if (to_measure_ > 0) {
    std::string text;
    std::tie(extras_.measured, text) = race();
    if (!arguments_.json()) print(text);
    // The file was stored before the race too, since that can be interrupted.
    if (!out_.empty() && !support::is_stream(out_)) support::store_result(out_, write, true);
  }
  if (arguments_.json()) write(print);
}

std::string PrimeList::table() const {
  const bool ranked = extras_.cores > 0;
  std::string text = fmt::format("{} among {}", support::counted(proposals_.size(), "proved prime"),
                                 support::counted(search_.candidates, "candidate"));
  text += search_.shard.count > 1
              ? fmt::format(", in shard {}/{}.\n", search_.shard.index, search_.shard.count)
              : ".\n";
  if (!search_.level.empty())
    text +=
        fmt::format("The level {} is historical: it fixes sizes, and gives no security.\n", search_.level);
  const primes::Space& space = search_.space;
  if (space.balance < primes::max_bits)
    text += fmt::format("a and the bits of D differ by at most {} (--balance).\n", space.balance);
  if (space.part_balance < primes::max_bits)
    text += fmt::format("Bob's parts differ by at most {} (--part-balance).\n",
                        support::counted(space.part_balance, "bit"));
  if (proposals_.empty()) return text;

  std::vector<Column> columns = empty_columns(ranked);
  const bool is_cut = ranked || arguments_.has("--top");
  const std::size_t shown = is_cut ? std::min(top_, proposals_.size()) : proposals_.size();
  for (std::size_t i = 0; i < shown; ++i) add_row(columns, cells_of(space, proposals_[i], ranked));
  text += '\n' + render_table(columns);
  if (shown < proposals_.size()) text += fmt::format("... and {} more (--top).\n", proposals_.size() - shown);
  return ranked ? text + notes_on_ranks() : text;
}

std::string PrimeList::notes_on_ranks() const {
  const Proposal& best = proposals_.front();
  const auto& sidh = extras_.best_sidh;
  const bool has_rival = sidh && search_.space.ells.size() > 1;
  std::string text;
  if (has_rival) {
    std::vector<Column> columns = empty_columns(true);
    add_row(columns, cells_of(sidh->space, sidh->proposal, true));
    text += fmt::format(
        "\nThe best SIDH prime at the same degrees is predicted to take {:.3f} times as long as the "
        "first:\n\n{}",
        sidh->proposal.predicted_ms / best.predicted_ms, render_table(columns));
  } else if (!sidh && best.alice_exponent > 0) {
    text += "\nNo SIDH prime of this size was found at the same degrees.\n";
  }
  text += fmt::format(
      "\npredicted_ms: a full exchange on {}, simulated; empty where none runs. It follows from the "
      "degrees'\n"
      "bits and from limb_products, the cost of one Fp2 multiplication, which gamma and 8 spare bits "
      "lower.\n",
      support::counted(extras_.cores, "core"));
  if (best.alice_exponent == 0) return text;

  const auto shown = std::span(proposals_).first(std::min(top_, proposals_.size()));
  const auto is_quick = [](const Proposal& each) { return each.predicted_ms > 0 && !each.has_full_plans; };
  if (const auto quick = std::ranges::find_if(shown, is_quick); quick != shown.end()) {
    text += fmt::format("From row {} on it may come from quick plans, which are a few percent slower.\n",
                        quick - shown.begin() + 1);
  }
  if (!fixed_exponent(search_)) {
    text += fmt::format(
        "The primes are compared at Alice's degree 2^{}, which the weakest reaches. --level or\n"
        "--alice-degree sets another.\n",
        best.alice_exponent);
  }
  if (const auto count =
          std::ranges::count_if(proposals_, [](const Proposal& each) { return each.shortfall > 0; }))
    text +=
        fmt::format("Primes that fall short of Alice's degree come after the others: {} of them.\n", count);
  if (has_rival)
    text += "\nThis makes the SIDH set:\n" + make_command(sidh->space, sidh->proposal, "sidh.json");
  return text +
         "\nThis makes the first set as it was ranked; --csv and --json have the words for every row:\n" +
         make_command(search_.space, best, "set.json");
}

std::pair<std::string, std::string> PrimeList::race() const {
  bench::Request request{.variants = {Variant::automatic}, .cores = {1, extras_.cores}};
  request.budget =
      bench::Seconds(arguments_.has("--seconds")
                         ? parse_positive_number("--seconds", arguments_.value("--seconds"), max_seconds)
                         : 15);
  request.baseline_is_first_set = true;
  std::vector<Parameters>& sets = request.sets;
  for (const Proposal& proposal : proposals_) {
    if (proposal.predicted_ms > 0 && sets.size() < to_measure_)
      sets.push_back(set_of(search_.space, proposal));
  }
  if (sets.empty()) {
    warn("no prime of this search runs an exchange, so there is nothing to measure");
    return {"null", ""};
  }
  // The baseline is the paper's set where there is one, and otherwise the SIDH prime.
  const std::optional<Parameters> paper = primes::paper_set(search_.level, sets.front().prime_bits());
  if (const auto& sidh = extras_.best_sidh; sidh && search_.space.ells.size() > 1)
    sets.insert(paper ? sets.end() : sets.begin(), set_of(sidh->space, sidh->proposal));
  if (paper) sets.insert(sets.begin(), *paper);
  const bench::Results results = bench::measure(request, {.notice = warn, .progress = show_progress});
  return {render::to_summary_json(results), '\n' + render::to_text(results)};
}

}  // namespace esidh::cli
