#include "bench/results/result_file.hpp"

#include "bench/results/summary.hpp"
#include "esidh/detail/files.hpp"
#include "esidh/detail/json_reader.hpp"

namespace esidh::bench {
namespace {

using Written = nlohmann::ordered_json;
using detail::JsonReader;

constexpr std::string_view samples_kind = "bench";
constexpr std::string_view summary_kind = "bench-summary";

Written write_header(const Results& results, std::string_view kind) {
  const Environment& environment = results.environment;
  return {{"format", detail::stored_format},
          {"kind", kind},
          {"date", results.date},
          {"cpu", environment.cpu},
          {"cpu_features", environment.cpu_features},
          {"cores", environment.cores},
          {"backend", environment.backend},
          {"version", environment.version},
          {"commit", environment.commit},
          {"compiler", environment.compiler},
          {"flags", environment.flags},
          {"seed", results.seed},
          {"rounds", results.rounds()},
          {"interrupted", results.interrupted},
          {"baseline", results.baseline},
          {"rows", Written::array()}};
}

Written write_row(const Row& row) {
  const Contestant& contestant = row.contestant;
  Written out = {{"params", contestant.params},
                 {"prime_bits", contestant.prime_bits},
                 {"extended", contestant.extended}};
  if (contestant.batch > 0) out["batch"] = contestant.batch;
  if (contestant.compressed) out["compressed"] = true;
  if (contestant.is_peer()) {
    out["peer"] = contestant.peer;
    out["own_bob_layout"] = contestant.own_bob_layout;
  } else {
    out["variant"] = contestant.variant;
    out["schedule"] = contestant.schedule;
    out["model"] = contestant.model;
    out["backend"] = contestant.backend;
    out["cores"] = contestant.cores;
    out["threads"] = row.threads;
    out["setup_ns"] = row.setup_ns;
  }
  for (const Phase phase : phases) {
    if (row.predicted()) out["predicted_ns"][std::string(phase_names[phase])] = row.predicted_ns[phase];
  }
  return out;
}

Written write_timing(const Timing& timing) {
  return {{"p10_ns", timing.p10_ns}, {"median_ns", timing.median_ns}};
}

Written write_comparison(const Comparison& comparison) {
  Written out = {{"row", comparison.row}, {"ratio", comparison.ratio.value}};
  if (const auto& interval = comparison.ratio.interval) out["interval"] = {interval->low, interval->high};
  return out;
}

Written write_summary(const Summary& summary) {
  Written out;
  for (const Phase phase : phases) out[std::string(phase_names[phase])] = write_timing(summary.phases[phase]);
  out["total"] = write_timing(summary.total);
  out["exchanges_per_second"] = summary.exchanges_per_second();
  if (summary.speedup) out["speedup"] = write_comparison(*summary.speedup);
  out["vs_peers"] = Written::array();
  for (const Comparison& peer : summary.peers) out["vs_peers"].push_back(write_comparison(peer));
  return out;
}

/// Eleven days. Totals of such times are still exact as doubles.
constexpr std::int64_t longest_ns = 1'000'000'000'000'000;

std::vector<std::int64_t> read_samples(const JsonReader& object, const std::string& key, std::size_t rounds) {
  const nlohmann::json& list = object.member(key);
  object.expect(list.is_array() && list.size() == rounds, key, "a list with one sample for each round");
  for (const nlohmann::json& sample : list) {
    const auto value = sample.is_number_unsigned() ? sample.get<std::uint64_t>() : 0;
    object.expect(value > 0 && value <= longest_ns, key, "a list of whole nanoseconds, from 1 to 10^15");
  }
  return list.get<std::vector<std::int64_t>>();
}

Row read_row(const JsonReader& entry, std::size_t rounds) {
  Row row{.contestant = {.params = entry.text("params"),
                         .prime_bits = entry.whole<int>("prime_bits"),
                         .extended = entry.flag("extended")}};
  row.contestant.compressed = entry.has("compressed") && entry.flag("compressed");
  if (entry.has("batch")) row.contestant.batch = entry.whole<int>("batch");
  if (entry.has("peer")) {
    row.contestant.peer = entry.text("peer");
    row.contestant.own_bob_layout = entry.flag("own_bob_layout");
  } else {
    row.contestant.variant = entry.text("variant");
    row.contestant.schedule = entry.text("schedule");
    if (entry.has("model")) row.contestant.model = entry.text("model");
    row.contestant.backend = entry.text("backend");
    row.contestant.cores = entry.whole<int>("cores");
    row.threads = entry.whole<int>("threads");
    row.setup_ns = entry.whole<std::int64_t>("setup_ns");
  }
  for (const Phase phase : phases) {
    const std::string name(phase_names[phase]);
    if (entry.has("samples_ns"))
      row.samples_ns[phase] = read_samples(entry.object("samples_ns"), name, rounds);
    if (entry.has("predicted_ns"))
      row.predicted_ns[phase] = entry.object("predicted_ns").whole(name, longest_ns);
  }
  return row;
}

Results read_results(const JsonReader& file) {
  file.expect(file.text("kind") == samples_kind, "kind", "\"bench\"");
  Results results;
  results.environment = {.cpu = file.text("cpu"),
                         .cpu_features = file.text("cpu_features"),
                         .cores = file.whole<int>("cores"),
                         .backend = file.text("backend"),
                         .version = file.text("version"),
                         .commit = file.text("commit"),
                         .compiler = file.text("compiler"),
                         .flags = file.text("flags")};
  results.date = file.text("date");
  results.seed = file.whole<std::uint64_t>("seed");
  results.interrupted = file.flag("interrupted");
  if (file.has("baseline")) results.baseline = file.text("baseline");
  const auto rounds = file.whole<std::size_t>("rounds");
  for (const JsonReader& entry : file.objects("rows")) results.rows.push_back(read_row(entry, rounds));
  return results;
}

}  // namespace

std::string to_result_file(const Results& results) {
  Written file = write_header(results, samples_kind);
  for (const Row& row : results.rows) {
    Written entry = write_row(row);
    if (row.measured()) {
      for (const Phase phase : phases) {
        entry["samples_ns"][std::string(phase_names[phase])] = row.samples_ns[phase];
      }
    }
    file["rows"].push_back(std::move(entry));
  }
  // Indented, every sample would take a line of its own.
  return detail::json_text(file, -1);
}

Results parse_result_file(std::string_view text, const std::string& what) {
  const nlohmann::json document = detail::parse_stored_json(text, what);
  return read_results(JsonReader(document, what, "use a file that `esidh bench --out` wrote"));
}

std::string to_summary_json(const Results& results) {
  Written object = write_header(results, summary_kind);
  const auto summaries = summarise(results);
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    Written entry = write_row(results.rows[i]);
    if (const auto& summary = summaries[i]) entry["measured"] = write_summary(*summary);
    object["rows"].push_back(std::move(entry));
  }
  return detail::json_text(object, 2);
}

}  // namespace esidh::bench
