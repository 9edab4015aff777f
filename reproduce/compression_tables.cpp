// The compression paper's Tables 1 to 3.

#include <fmt/format.h>

#include <algorithm>

#include "engine/planned_logarithm.hpp"
#include "esidh/context.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "render/runs/cells.hpp"
#include "reproduce/catalogue.hpp"
#include "reproduce/published/compression.hpp"
#include "reproduce/readings.hpp"

namespace esidh::reproduce {
namespace {

void logarithm_table(Sheet& table, int party, const published::compression::LogarithmTable& printed) {
  const Parameters parameters = Parameters::load("p751");
  const core::ParameterSet& set = protocol::set_of(parameters);
  const core::PrimePower order = set.degree(party).front();
  const core::Field field(set.prime(), fp_asm::scalar_backend());
  const core::UnitCircle circle(field, core::factor_small(set.prime() + 1, 3).powers);
  const core::Logarithm logarithm = engine::planned_logarithm(circle, order);
  core::Logarithm::Counts counts;
  if (logarithm.of_var(conjugate(logarithm.generator()), &counts) != order.value() - 1)
    throw std::logic_error("a logarithm is wrong");

  table.labels = 2;
  table.headings = {"Method", "Windows", "m", "s", "m + s", "Table, elements of Fp2"};
  for (std::size_t n = 0; n < printed.size(); ++n) {
    const auto& [windows, mul, sqr, elements] = printed.at(n);
    table.rows.push_back({fmt::format("The paper, n = {}", n), windows, published_cell(mul),
                          published_cell(sqr), published_cell(mul + sqr), published_cell(elements)});
  }
  const core::Program& power = circle.power_program(order.ell);
  const bool over_fp = power.over() == core::Over::fp;
  const int mul =
      3 * counts.products + counts.powers * (over_fp ? power.counts().mul : 2 * power.counts().sqr);
  const int sqr = over_fp ? counts.powers * power.counts().sqr : 0;
  table.rows.push_back({"Ours", std::to_string(core::Logarithm::width_for(order)), counted_cell(mul),
                        counted_cell(sqr), counted_cell(mul + sqr),
                        counted_cell(static_cast<double>(logarithm.table_elements()))});
  table.notes = {"m and s are products and squares in Fp."};
  table.remarks = {
      "Ours are counted as it runs, with 3m for a "
      "product and 2m for a square in Fp2; they do not depend on the element.",
      "We use a later method with an optimal strategy, which spends a far larger table to save operations, "
      "so the paper's rows are "
      "not remade."};
}

void exchange_table(Lab& lab, Sheet& table) {
  namespace figures = published::compression;
  const Parameters set = Parameters::load("p751");
  const bench::Results& run =
      lab.run("compression-times",
              {.sets = {set}, .cores = {1}, .compressions = {false, true}, .budget = bench::Seconds(8)});
  const Reading plain{&run, &run.rows.at(0)};
  const Reading compressed{&run, &run.rows.at(1)};
  const int printed_plain = figures::keygen_and_agreement[0] + figures::keygen_and_agreement[1];

  table.head_claims({"Item"});
  const auto add_size = [&](const std::string& item, int printed, std::size_t ours) {
    table.rows.push_back({item});
    table.add_figures(published_cell(printed), counted_cell(static_cast<double>(ours)),
                      table.verdict_on_constant(item, static_cast<std::size_t>(printed) == ours));
  };
  // In each round: the first time, plus or minus the second, over an exchange without compression.
  const auto add_share = [&](const std::string& item, int printed, Reading first, int sign, Reading second) {
    bench::Samples sums = first.samples();
    std::ranges::transform(sums, second.samples(), sums.begin(),
                           [&](double a, double b) { return a + sign * b; });
    table.rows.push_back({item});
    table.add_figures(published_cell(1.0 * printed / printed_plain, 3),
                      render::measured_cell(bench::paired_ratio(sums, plain.samples(), run.seconds), 3));
  };
  const Context context(set, {.cores = 1, .compress = true});
  add_size("Uncompressed key, bytes", figures::uncompressed_bytes, context.uncompressed_key_size());
  int printed_added = 0;
  for (const Role role : {Role::alice, Role::bob}) {
    const std::string who = protocol::name_of(role);
    const auto party = static_cast<int>(protocol::party_of(role));
    const int keygen = bench::alice_keygen + party;
    const int derive = bench::alice_derive + party;
    add_size(who + "'s compressed key, bytes", figures::compressed_bytes.at(party),
             context.public_key_size(role));
    add_share(who + "'s two phases", figures::keygen_and_agreement.at(party), plain.in(keygen), 1,
              plain.in(derive));
    add_share(who + "'s compression", figures::compressing.at(party), compressed.in(keygen), -1,
              plain.in(keygen));
    add_share(who + "'s decompression", figures::decompressing.at(party), compressed.in(derive), -1,
              plain.in(derive));
    printed_added += figures::compressing.at(party) + figures::decompressing.at(party);
  }
  table.rows.push_back({"Total with compression"});
  table.add_claim({"An exchange with compressed keys", 1.0 * (printed_plain + printed_added) / printed_plain,
                   time_ratio(compressed, plain)});
  table.notes = {"Times are in units of an exchange without compression, on one core."};
  table.remarks = {
      fmt::format(
          "That exchange takes {} million Haswell cycles in the paper, and {:.1f} ms here. Compression and "
          "decompression are what they add to a key generation and to an agreement. We use later and "
          "cheaper methods for both.",
          printed_plain, plain.median_ms()),
      "The paper prints 192 as the total without compression, but its rows sum to 172. Its two key sizes are "
      "shown by owner."};
}

}  // namespace

std::vector<Reproduction> compression_tables() {
  return {{"compression-1", "Compression Table 1: a logarithm of order " + render::expression("2^372"),
           [](Lab& /*lab*/, Sheet& table) { logarithm_table(table, 0, published::compression::table1); }},
          {"compression-2", "Compression Table 2: a logarithm of order " + render::expression("3^239"),
           [](Lab& /*lab*/, Sheet& table) { logarithm_table(table, 1, published::compression::table2); }},
          {"compression-3", "Compression Table 3: sizes and times", exchange_table}};
}

}  // namespace esidh::reproduce
