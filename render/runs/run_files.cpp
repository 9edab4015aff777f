#include "render/runs/run_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/results/result_file.hpp"
#include "bench/results/summary.hpp"
#include "render/runs/cells.hpp"
#include "render/tables/formats.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

Cell flat_time(double nanoseconds) { return {nanoseconds / 1e6, 3, Source::measured}; }
Cell flat_ratio(const std::optional<bench::Comparison>& comparison) {
  return comparison ? measured_cell(comparison->ratio, 3) : Cell();
}

/// Appends a column of ratios for each peer to a table that has a row for each of the run's.
void add_peer_columns(Table& table, const bench::Results& results, const bench::Summaries& summaries) {
  const auto column_of = [&](const bench::Contestant& peer) {
    return std::ranges::find(table.headings, "vs " + peer.peer) - table.headings.begin();
  };
  const std::size_t own_columns = table.headings.size();
  for (const bench::Row& row : results.rows) {
    if (row.contestant.is_peer() && column_of(row.contestant) == std::ssize(table.headings))
      table.headings.push_back("vs " + row.contestant.peer);
  }
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const std::optional<bench::Summary>& summary = summaries[i];
    if (!summary) continue;
    table.rows[i].resize(own_columns);
    table.rows[i].resize(table.headings.size());
    for (const bench::Comparison& peer : summary->peers)
      table.rows[i].at(column_of(results.rows[peer.row].contestant)) = flat_ratio(peer);
  }
}

Table kem_table(const bench::Results& results, const bench::Summaries& summaries) {
  Table table{"kem",
              "SIKE: key generation, encapsulation and decapsulation, in milliseconds",
              {"params", "how", "cores", "used", "keygen", "encaps", "decaps", "enc+dec", "speed-up"}};
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const bench::Contestant& who = results.rows[i].contestant;
    std::vector<Cell>& cells = table.rows.emplace_back(std::vector<Cell>{who.params, who.peer, {}, {}});
    const std::optional<bench::Summary>& summary = summaries[i];
    if (!summary) continue;
    if (!who.is_peer()) {
      cells = {who.params, fmt::format("{} {} {}", who.variant, who.method(), who.backend),
               std::to_string(who.cores), std::to_string(results.rows[i].threads)};
    }
    for (const bench::Timing& part : summary->parts) cells.push_back(flat_time(part.p10_ns));
    cells.insert(cells.end(),
                 {flat_time(summary->total.p10_ns), who.is_peer() ? Cell() : flat_ratio(summary->speedup)});
  }
  add_peer_columns(table, results, summaries);
  if (!results.shows_degrees()) return table;
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const bench::SetNumbers& numbers = results.rows[i].contestant.numbers;
    table.rows[i].resize(table.headings.size());
    table.rows[i].insert(table.rows[i].end(),
                         {expression(numbers.alice_degree), expression(numbers.bob_degree)});
  }
  table.headings.insert(table.headings.end(), bench::degree_headings.begin(), bench::degree_headings.end());
  return table;
}

Table chain_table(const bench::Results& results, const bench::Summaries& summaries) {
  const bench::Contestant& first = results.rows.at(0).contestant;
  Table table{"chain",
              fmt::format("One isogeny of {} for p = {}, carrying {}",
                          degree_text(first.numbers.alice_degree, first.shape),
                          expression(first.numbers.prime), support::counted(first.points, "point")),
              {"schedule", "backend", "cores", "used", "ms", "median", "speed-up", "model"}};
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const bench::Contestant& who = results.rows[i].contestant;
    std::vector<Cell>& cells = table.rows.emplace_back(std::vector<Cell>{
        who.method(), who.backend, std::to_string(who.cores), std::to_string(results.rows[i].threads)});
    if (who.is_peer()) cells = {who.peer, {}, {}, {}};
    if (const auto& summary = summaries[i]) {
      cells.insert(cells.end(),
                   {flat_time(summary->total.p10_ns), flat_time(summary->total.median_ns.value)});
      if (!who.is_peer()) cells.insert(cells.end(), {flat_ratio(summary->speedup), who.model});
    }
  }
  if (std::ranges::all_of(results.rows, [](const bench::Row& row) {
        return row.contestant.model == bench::Contestant{}.model;
      }))
    table.headings.pop_back();
  add_peer_columns(table, results, summaries);
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const bench::Row& row = results.rows[i];
    table.rows[i].resize(table.headings.size());
    if (row.predicted()) table.rows[i].emplace_back(row.predicted_total_ns() / 1e6, 3, Source::simulated);
  }
  table.headings.emplace_back("plan");
  return table;
}

/// The table in the JSON of a run of SIKE or of a chain, with one row for each of the run's. Programs read
/// its cells by their places, so its columns never change.
Table flat_table(const bench::Results& results, const bench::Summaries& summaries) {
  Table table =
      results.job() == bench::Job::kem ? kem_table(results, summaries) : chain_table(results, summaries);
  const bench::Environment& environment = results.environment;
  table.notes = {
      fmt::format("Unless it is called a median, a time is the tenth percentile of {}. A "
                  "ratio is the median of the rounds' own ratios. {}, {}, commit {}.",
                  support::counted(results.rounds(), "interleaved round"), environment.cpu,
                  environment.compiler, environment.commit)};
  return table;
}

}  // namespace

std::string to_result_file(const bench::Results& results) {
  // Indented, every sample would take a line of its own.
  if (!bench::is_stored_as_table(results.job())) return support::json_text(result_json(results), -1);
  const bench::Summaries summaries = summarise(results);
  nlohmann::ordered_json file = result_json(results, summaries);
  auto table = nlohmann::ordered_json::parse(to_table_file(flat_table(results, summaries)));
  for (std::size_t i = 0; i < results.rows.size(); ++i) file["rows"][i].update(table["rows"][i]);
  table.erase("rows");
  file.update(table);
  return support::json_text(file, -1);
}

std::string to_summary_json(const bench::Results& results) {
  if (bench::is_stored_as_table(results.job())) return to_result_file(results);
  return support::json_text(bench::summary_json(results), 2);
}

}  // namespace esidh::render
