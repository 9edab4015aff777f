// CLN16's Tables 2 and 3, which share one run, and the price of its validation.

#include <fmt/core.h>

#include <deque>

#include "bench/published/cln16.hpp"
#include "bench/reproduce/catalogue.hpp"
#include "bench/reproduce/readings.hpp"
#include "esidh/context.hpp"
#include "esidh/detail/parameter_file.hpp"

namespace esidh::bench {
namespace {

using published::cln16::sidh_haswell;

const Row& cln16_row(Lab& lab, const char* set, int cores = 1) {
  const Results& run = lab.exchanges(
      "cln16-sets",
      {.sets = {Parameters::load("p751-cln16"), Parameters::load("p751-bigmont"), Parameters::load("p751")},
       .cores = {1, 2},
       .budget = Seconds(8)});
  return row_of(run, set, "sidh", Schedule::graph, cores);
}

void phase_time_table(Lab& lab, Table& table) {
  const Row& row = cln16_row(lab, "p751-cln16");
  table.headings = {"Phase",
                    "Mcycles, Sandy Bridge",
                    "Mcycles, Haswell",
                    "ms",
                    "ms, 2 cores",
                    "ms on p751",
                    "Share",
                    "Share ours",
                    "Verdict"};
  for (int phase = 0; phase <= whole_exchange; ++phase) {
    std::vector<Cell> cells{phase_titles.at(phase),
                            published_cell(published::cln16::sidh_sandy_bridge.at(phase), 0),
                            published_cell(sidh_haswell.at(phase), 0),
                            milliseconds({&row, phase}),
                            milliseconds({&cln16_row(lab, "p751-cln16", 2), phase}),
                            milliseconds({&cln16_row(lab, "p751"), phase})};
    if (phase < whole_exchange) {
      const double claimed = 1.0 * sidh_haswell.at(phase) / sidh_haswell.back();
      const Cell ours = speed_up({&row}, {&row, phase});
      cells.insert(cells.end(), {published_cell(claimed, 3), ours, verdict_on_ratio(claimed, ours)});
      table.pairings.push_back({phase_titles.at(phase), claimed, ours});
    }
    cells.resize(table.headings.size());
    table.rows.push_back(std::move(cells));
  }
  table.notes = {
      "The paper counts cycles on other CPUs, so the claim tested is each phase's share of the total on "
      "Haswell. p751 is SIKE's design on the same prime, on one core.",
      ratio_rule};
}

void hybrid_table(Lab& lab, Table& table) {
  table.headings = {"Item",        "SIDH",       "Hybrid",           "Ratio",  "SIDH ours",
                    "Hybrid ours", "Ratio ours", "Ratio on 2 cores", "Verdict"};
  const auto key_bytes = [](const char* set) {
    return static_cast<double>(Context(Parameters::load(set), {.cores = 1}).public_key_size(Role::alice));
  };
  using published::cln16::hybrid_key_bytes;
  using published::cln16::sidh_key_bytes;
  const double plain = key_bytes("p751-cln16");
  const double both = key_bytes("p751-bigmont");
  table.rows.push_back({"Public key, bytes", published_cell(sidh_key_bytes, 0),
                        published_cell(hybrid_key_bytes, 0),
                        published_cell(1.0 * hybrid_key_bytes / sidh_key_bytes, 3), counted_cell(plain),
                        counted_cell(both), counted_cell(both / plain, 3), Cell(),
                        plain == sidh_key_bytes && both == hybrid_key_bytes ? reproduced : not_reproduced});
  for (int phase = 0; phase <= whole_exchange; ++phase) {
    const auto reading = [&](const char* set, int cores) {
      return Reading{&cln16_row(lab, set, cores), phase};
    };
    const int hybrid = published::cln16::hybrid_haswell.at(phase);
    const double claimed = 1.0 * hybrid / sidh_haswell.at(phase);
    const Cell ours = speed_up(reading("p751-cln16", 1), reading("p751-bigmont", 1));
    table.rows.push_back({phase_titles.at(phase), published_cell(sidh_haswell.at(phase), 0),
                          published_cell(hybrid, 0), published_cell(claimed, 3),
                          milliseconds(reading("p751-cln16", 1)), milliseconds(reading("p751-bigmont", 1)),
                          ours, speed_up(reading("p751-cln16", 2), reading("p751-bigmont", 2)),
                          verdict_on_ratio(claimed, ours)});
    table.pairings.push_back({phase_titles.at(phase), claimed, ours});
  }
  table.notes = {
      "The paper's times are millions of Haswell cycles, and ours milliseconds. A ratio is the hybrid's over "
      "SIDH's: the paper's overhead is 13%.",
      ratio_rule};
}

void validation_table(Lab& lab, Table& table) {
  std::deque<Context> contexts;
  std::vector<Job> jobs;
  for (const char* set : {"p751-cln16", "p434", "p751", "p765"}) {
    Context& one = contexts.emplace_back(Parameters::load(set), Options{.cores = 1});
    Context& two = contexts.emplace_back(Parameters::load(set), Options{.cores = 2});
    for (const Role owner : {Role::alice, Role::bob}) {
      const Role reader = detail::peer_of(owner);
      const Bytes key = one.keygen(owner, one.random_secret(owner));
      const auto add = [&](const char* what, auto call) {
        jobs.push_back({fmt::format("{}/{}/{}", set, to_string(owner), what), [call](std::size_t times) {
                          while (times-- > 0) call();
                        }});
      };
      add("agreement", [&one, reader, key] { one.derive(reader, one.random_secret(reader), key); });
      add("validation", [&one, owner, key] { one.validate(owner, key); });
      add("validation on 2", [&two, owner, key] { two.validate(owner, key); });
    }
  }
  const Timings& timings = lab.time("cln16-validation-times", jobs, Seconds(5));
  table.headings = {
      "Set", "Key", "ms", "Over an agreement", "Over an agreement, ours", "Speed-up on 2 cores"};
  for (std::size_t i = 0; i < jobs.size() / 3; ++i) {
    const auto samples = [&](std::size_t job) { return Samples(timings.at(jobs[3 * i + job].name)); };
    const Context& two = contexts[i / 2 * 2 + 1];
    table.rows.push_back(
        {two.parameters().name(), i % 2 == 0 ? "Alice's" : "Bob's",
         Cell(tenth_percentile(samples(1)) / 1e9, 2, Source::measured),
         i < 2 ? published_cell(
                     1.0 * published::cln16::validation_haswell.at(i) / sidh_haswell.at(bob_derive - i), 3)
               : Cell(),
         measured_ratio(samples(1), samples(0)),
         two.threads_used() == 2 ? measured_ratio(samples(1), samples(2)) : Cell(not_measurable)});
  }
  table.notes = {"Validating a key on one core, over the one-core agreement of the party that receives it."};
}

}  // namespace

std::vector<Reproduction> cln16_time_tables() {
  return {{"cln16-2", "CLN16 Table 2: the four phases", phase_time_table},
          {"cln16-3", "CLN16 Table 3: SIDH and the hybrid with BigMont", hybrid_table},
          {"cln16-validation", "CLN16 section 9: the price of validation", validation_table}};
}

}  // namespace esidh::bench
