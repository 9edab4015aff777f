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

/// The cells of one row, each with its heading. Every row of a run has the same headings.
using Fields = std::vector<std::pair<std::string, Cell>>;

/// A time that was not measured or simulated is 0, and has an empty cell.
Cell flat_time(double nanoseconds, Source source = Source::measured) {
  return nanoseconds > 0 ? Cell(nanoseconds / 1e6, 3, source) : Cell();
}
Cell flat_ratio(const std::optional<bench::Comparison>& comparison) {
  return comparison ? measured_cell(comparison->ratio, 3) : Cell();
}

/// Appends one field for each library among the peers, with the row's ratio to it.
void add_peer_fields(Fields& fields, const bench::Results& results, const bench::Summary& summary) {
  const auto field_of = [&](const bench::Row& peer) -> Cell& {
    const std::string heading = "vs " + peer.contestant.peer;
    const auto found = std::ranges::find(fields, heading, &Fields::value_type::first);
    return (found == fields.end() ? fields.emplace_back(heading, Cell()) : *found).second;
  };
  for (const bench::Row& row : results.rows) {
    if (row.contestant.is_peer()) field_of(row) = {};
  }
  for (const bench::Comparison& peer : summary.peers) field_of(results.rows[peer.row]) = flat_ratio(peer);
}

Fields kem_fields(const bench::Results& results, const bench::Row& row, const bench::Summary& summary) {
  const bench::Contestant& who = row.contestant;
  const bool is_ours = row.measured() && !who.is_peer();
  Fields fields{{"params", who.params},
                {"how", is_ours ? fmt::format("{} {} {}", who.variant, who.method(), who.backend) : who.peer},
                {"cores", is_ours ? std::to_string(who.cores) : ""},
                {"used", is_ours ? std::to_string(row.threads) : ""}};
  const auto parts = description_of(who.job).parts;
  for (std::size_t i = 0; i < parts.size(); ++i)
    fields.emplace_back(parts[i].heading, row.measured() ? flat_time(summary.parts[i].p10_ns) : Cell());
  fields.emplace_back("enc+dec", flat_time(summary.total.p10_ns));
  fields.emplace_back("speed-up", is_ours ? flat_ratio(summary.speedup) : Cell());
  add_peer_fields(fields, results, summary);
  if (!results.shows_degrees()) return fields;
  fields.emplace_back(bench::degree_headings[0], expression(who.numbers.alice_degree));
  fields.emplace_back(bench::degree_headings[1], expression(who.numbers.bob_degree));
  return fields;
}

Fields chain_fields(const bench::Results& results, const bench::Row& row, const bench::Summary& summary) {
  const bench::Contestant& who = row.contestant;
  Fields fields{{"schedule", who.is_peer() ? who.peer : who.method()},
                {"backend", who.backend},
                {"cores", who.is_peer() ? "" : std::to_string(who.cores)},
                {"used", who.is_peer() ? "" : std::to_string(row.threads)},
                {"ms", flat_time(summary.total.p10_ns)},
                {"median", flat_time(summary.total.median_ns.value)},
                {"speed-up", who.is_peer() ? Cell() : flat_ratio(summary.speedup)}};
  const auto has_other_model = [](const bench::Row& each) {
    return each.contestant.model != bench::Contestant{}.model;
  };
  if (std::ranges::any_of(results.rows, has_other_model))
    fields.emplace_back("model", row.measured() && !who.is_peer() ? who.model : "");
  add_peer_fields(fields, results, summary);
  fields.emplace_back("plan", flat_time(row.predicted_total_ns(), Source::simulated));
  return fields;
}

/// The table in the JSON of a run of SIKE or of a chain, with one row for each of the run's. Programs read
/// its cells by their places, so its columns never change.
Table flat_table(const bench::Results& results, const bench::Summaries& summaries) {
  const bench::Contestant& first = results.rows.at(0).contestant;
  const bool is_kem = first.job == bench::Job::kem;
  Table table{is_kem ? "kem" : "chain",
              is_kem ? "SIKE: key generation, encapsulation and decapsulation, in milliseconds"
                     : fmt::format("One isogeny of {} for p = {}, carrying {}",
                                   degree_text(first.numbers.alice_degree, first.shape),
                                   expression(first.numbers.prime), support::counted(first.points, "point"))};
  const auto fields_of = is_kem ? kem_fields : chain_fields;
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    std::vector<Cell>& cells = table.rows.emplace_back();
    for (const auto& [heading, cell] :
         fields_of(results, results.rows[i], summaries[i].value_or(bench::Summary{}))) {
      if (i == 0) table.headings.push_back(heading);
      cells.push_back(cell);
    }
  }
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
