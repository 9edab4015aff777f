// The compression paper's Tables 1 to 3.

#include <fmt/core.h>

#include "bench/published/compression.hpp"
#include "bench/reproduce/catalogue.hpp"
#include "bench/reproduce/readings.hpp"
#include "esidh/context.hpp"
#include "esidh/detail/compressor.hpp"
#include "esidh/detail/parameter_file.hpp"

namespace esidh::bench {
namespace {

void logarithm_table(Table& table, int party, const published::compression::LogarithmTable& printed) {
  const Parameters parameters = Parameters::load("p751");
  const core::ParameterSet& set = detail::LoadedParameters::of(parameters);
  const core::PrimePower order = set.degree(party).front();
  const core::Field field(set.prime(), core::Field::best_backend());
  const core::UnitCircle circle(field, core::factor_small(set.prime() + 1, 3).powers);
  const core::Logarithm logarithm = detail::planned_logarithm(circle, order);
  core::Logarithm::Counts counts;
  if (logarithm.of_var(conjugate(logarithm.generator()), &counts) != order.value() - 1)
    throw std::logic_error("a logarithm is wrong");

  table.headings = {"Method", "Windows", "m", "s", "m + s", "Table, elements of Fp2"};
  for (std::size_t n = 0; n < printed.size(); ++n) {
    const auto& [windows, mul, sqr, elements] = printed.at(n);
    table.rows.push_back({fmt::format("The paper, n = {}", n), windows, published_cell(mul, 0),
                          published_cell(sqr, 0), published_cell(mul + sqr, 0), published_cell(elements, 0)});
  }
  const core::Program& power = circle.power_program(order.ell);
  const bool over_fp = power.over() == core::Over::fp;
  const int mul =
      3 * counts.products + counts.powers * (over_fp ? power.counts().mul : 2 * power.counts().sqr);
  const int sqr = over_fp ? counts.powers * power.counts().sqr : 0;
  table.rows.push_back({"Ours, by an optimal strategy", std::to_string(core::Logarithm::width_for(order)),
                        counted_cell(mul), counted_cell(sqr), counted_cell(mul + sqr),
                        counted_cell(static_cast<double>(logarithm.table_elements()))});
  table.notes = {
      "m and s are products and squares in Fp, for one logarithm. Ours are counted as it runs, with 3m for a "
      "product and 2m for a square in Fp2; they do not depend on the element.",
      "We use a later method, which spends a far larger table to save operations, so the paper's rows are "
      "not remade."};
}

void exchange_table(Lab& lab, Table& table) {
  std::array contexts{Context(Parameters::load("p751"), {.cores = 1}),
                      Context(Parameters::load("p751"), {.cores = 1, .compress = true})};
  std::vector<Job> jobs;
  for (Context& context : contexts) {
    for (const Role role : {Role::alice, Role::bob}) {
      const std::string name =
          fmt::format("{}/{}", context.options().compress ? "compressed" : "plain", to_string(role));
      // A key's cost depends on its curve, so many take turns.
      std::vector<Bytes> keys;
      while (keys.size() < 16)
        keys.push_back(context.keygen(detail::peer_of(role), context.random_secret(detail::peer_of(role))));
      jobs.push_back({name + "/keygen", [&context, role](std::size_t times) {
                        while (times-- > 0) context.keygen(role, context.random_secret(role));
                      }});
      jobs.push_back(
          {name + "/derive", [&context, role, keys, turn = std::size_t{0}](std::size_t times) mutable {
             while (times-- > 0)
               context.derive(role, context.random_secret(role), keys[turn++ / 2 % keys.size()]);
           }});
    }
  }
  const Timings& timings = lab.time("compression-times", jobs, Seconds(6));
  const auto time_of = [&](std::size_t job) { return tenth_percentile(timings.at(jobs[job].name)) / 1e9; };
  const auto total_of = [&](std::size_t first) {
    std::vector<std::int64_t> sums(timings.begin()->second.size());
    for (std::size_t job = first; job < first + 4; ++job) {
      for (std::size_t round = 0; round < sums.size(); ++round)
        sums[round] += timings.at(jobs[job].name)[round];
    }
    return sums;
  };

  namespace figures = published::compression;
  table.headings = {"Item", "Published", "Ours"};
  const auto add = [&](const std::string& item, int printed, double ours) {
    table.rows.push_back({item, published_cell(printed, 0), Cell(ours, 2, Source::measured)});
  };
  const auto add_size = [&](const std::string& item, int printed, std::size_t ours) {
    table.rows.push_back({item, published_cell(printed, 0), counted_cell(static_cast<double>(ours))});
  };
  add_size("Uncompressed key, bytes", figures::uncompressed_bytes, contexts[0].public_key_size(Role::alice));
  int plain = 0;
  int added = 0;
  for (const Role role : {Role::alice, Role::bob}) {
    const std::string who = detail::name_of(role);
    const std::size_t party = detail::party_of(role);
    const std::size_t job = 2 * party;
    add_size(who + "'s compressed key, bytes", figures::compressed_bytes.at(party),
             contexts[1].public_key_size(role));
    add(who + "'s key generation and agreement", figures::keygen_and_agreement.at(party),
        time_of(job) + time_of(job + 1));
    add(who + "'s compression", figures::compressing.at(party), time_of(job + 4) - time_of(job));
    add(who + "'s decompression", figures::decompressing.at(party), time_of(job + 5) - time_of(job + 1));
    plain += figures::keygen_and_agreement.at(party);
    added += figures::compressing.at(party) + figures::decompressing.at(party);
  }
  add("Total without compression", plain, tenth_percentile(total_of(0)) / 1e9);
  add("Total with compression", plain + added, tenth_percentile(total_of(4)) / 1e9);
  const double claimed = 1.0 * (plain + added) / plain;
  const Cell ours = measured_ratio(total_of(4), total_of(0));
  table.rows.push_back({"With over without", published_cell(claimed, 3), ours});
  table.pairings.push_back({"Compressed over uncompressed", claimed, ours});
  table.notes = {
      "The paper's times are millions of Haswell cycles, and ours milliseconds on one core. Compression and "
      "decompression are what they add to a key generation and to an agreement.",
      "The paper prints 192 as the total without compression, but its rows sum to 172. Its two key sizes are "
      "shown by owner.",
      fmt::format("The paper's ratio is {}: we use later and cheaper methods.",
                  verdict_on_ratio(claimed, ours))};
}

}  // namespace

std::vector<Reproduction> compression_tables() {
  return {{"compression-1", "Compression Table 1: a logarithm of order 2^372",
           [](Lab& /*lab*/, Table& table) { logarithm_table(table, 0, published::compression::table1); }},
          {"compression-2", "Compression Table 2: a logarithm of order 3^239",
           [](Lab& /*lab*/, Table& table) { logarithm_table(table, 1, published::compression::table2); }},
          {"compression-3", "Compression Table 3: sizes and times", exchange_table}};
}

}  // namespace esidh::bench
