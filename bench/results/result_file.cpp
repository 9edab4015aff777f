// Writing results. result_reader.cpp reads them.

#include "bench/results/result_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bench/results/warnings.hpp"
#include "support/json_parser.hpp"

namespace esidh::bench {
namespace {

using Written = nlohmann::ordered_json;

/// Writes them as whole numbers, after multiplying by `scale`.
Written write_samples(const Samples& samples, double scale = 1) {
  Written list = Written::array();
  for (const double sample : samples) list.push_back(std::max(std::llround(scale * sample), 1LL));
  return list;
}

Written write_row(const Row& row) {
  const Contestant& who = row.contestant;
  Written out = {{"params", who.params}, {"prime_bits", who.prime_bits}, {"extended", who.extended}};
  if (const auto& [prime, alice_degree, bob_degree] = who.numbers; !prime.empty())
    out.update({{"prime", prime}, {"alice_degree", alice_degree}, {"bob_degree", bob_degree}});
  if (who.batch > 0) out["batch"] = who.batch;
  if (who.compressed) out["compressed"] = true;
  if (who.job == Job::kem) out["validates"] = who.validates;
  if (who.job == Job::chain) out["points"] = who.points;
  write_shape(out, who.shape);
  if (who.job == Job::operation) out["operation"] = who.operation;
  if (who.is_peer()) {
    out.update({{"peer", who.peer}, {"own_bob_layout", who.own_bob_layout}});
    if (who.own_bases) out["own_bases"] = true;
    if (who.projective) out["projective"] = true;
    if (who.cores > 1) out.update({{"cores", who.cores}, {"threads", row.threads}});
  } else {
    out.update({{"variant", who.variant},
                {"schedule", who.schedule},
                {"model", who.model},
                {"backend", who.backend},
                {"cores", who.cores},
                {"threads", row.threads},
                {"setup_ns", row.setup_ns}});
    who.departures.write(out);
    if (row.automatic) out["automatic"] = true;
  }
  for (const auto& [key, values] : {std::pair{"predicted_ns", &row.predicted_ns},
                                    {"builtin_ns", &row.builtin_ns},
                                    {"limb_products", &row.limb_products}}) {
    const Written whole = write_samples(*values);
    for (std::size_t part = 0; part < whole.size(); ++part)
      out[key][description_of(who.job).parts[part].key] = whole[part];
  }
  return out;
}

/// Everything but the samples and the summaries.
Written write_run(const Results& results, std::string_view kind) {
  const Environment& environment = results.environment;
  Written out = {{"format", support::stored_format},
                 {"kind", kind},
                 {"job", description_of(results.job()).name},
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
                 {"seconds", results.seconds},
                 {"interrupted", results.interrupted},
                 {"baseline", results.baseline},
                 {"costs", to_string(results.costs)},
                 {"notices", results.notices},
                 {"intruders", Written::array()}};
  if (results.precision > 0) out["precision"] = results.precision;
  if (results.simulated_crossing_ns > 0) out["simulated_crossing_ns"] = results.simulated_crossing_ns;
  if (results.slow_thread > 1) out["slow_thread"] = results.slow_thread;
  for (const auto& [cpu, percent, process] : results.intruders)
    out["intruders"].push_back({{"cpu", cpu}, {"percent", percent}, {"process", process}});
  out["rows"] = Written::array();
  for (const Row& row : results.rows) out["rows"].push_back(write_row(row));
  return out;
}

/// Gives the key of a single operation's samples, such as "p751/fp2_mul". An option is named only if the run
/// has several.
std::string samples_key(const Results& results, const Contestant& who) {
  std::string key = who.params;
  for (const auto option : {&Contestant::backend, &Contestant::model}) {
    if (std::ranges::any_of(results.rows, [&](const Row& row) {
          return row.contestant.params == who.params && row.contestant.*option != who.*option;
        }))
      key += '/' + who.*option;
  }
  return fmt::format("{}/{}{}", key, who.operation, who.cores > 1 ? fmt::format(" on {}", who.cores) : "");
}

void add_samples(Written& file, const Results& results) {
  if (!results.yardstick_ns.empty()) file["yardstick_ns"] = write_samples(results.yardstick_ns);
  for (std::size_t i = 0; i < results.rows.size(); ++i) {
    const Row& row = results.rows[i];
    for (std::size_t part = 0; row.measured() && part < row.samples_ns.size(); ++part) {
      if (results.job() == Job::operation) {
        const std::string key = samples_key(results, row.contestant);
        file["rows"][i]["samples_key"] = key;
        file["samples_ps"][key] = write_samples(row.samples_ns[part], 1000);
      } else {
        file["rows"][i]["samples_ns"][description_of(results.job()).parts[part].key] =
            write_samples(row.samples_ns[part]);
      }
    }
    if (!row.has_control()) continue;
    Written& control = file["rows"][i]["control"] = {{"alone_ns", write_samples(row.control.alone_ns)},
                                                     {"crossing_ns", write_samples(row.control.crossing_ns)}};
    for (std::size_t core = 0; core < row.control.cpus.size(); ++core)
      control["cores"].push_back(
          {{"cpu", row.control.cpus[core]}, {"total_ns", write_samples(row.control.cores_ns[core])}});
  }
}

Written write_timing(const Timing& timing) {
  Written out = {{"p10_ns", timing.p10_ns}, {"median_ns", timing.median_ns.value}};
  if (const auto& interval = timing.median_ns.interval) out["interval_ns"] = {interval->low, interval->high};
  return out;
}

Written write_comparison(const Comparison& comparison) {
  return write_estimate(comparison.ratio, {{"row", comparison.row}});
}

Written write_at_distance(const AtDistance& found) {
  return write_estimate(found.ratio, {{"crossing_ns", found.crossing_ns}, {"rounds", found.rounds}});
}

/// The comparison must have that figure.
Written write_equal_cores(const Comparison& comparison) {
  return write_estimate(comparison.on_equal_cores.value(),
                        {{"row", comparison.row}, {"crossing_ns", comparison.crossing_ns}});
}

Written write_summary(const Row& row, const Summary& summary) {
  Written out;
  for (std::size_t part = 0; part < summary.parts.size(); ++part)
    out[description_of(row.contestant.job).parts[part].key] = write_timing(summary.parts[part]);
  out["total"] = write_timing(summary.total);
  if (row.contestant.job == Job::exchange || row.contestant.batch > 0) {
    out[row.contestant.job == Job::chain ? "chains_per_second" : "exchanges_per_second"] =
        1e9 / summary.total.median_ns.value;
  }
  if (summary.speedup) {
    out["speedup"] = write_comparison(*summary.speedup);
    out["speedup_by_mean"] = summary.speedup->of_means;
  }
  if (summary.speedup && summary.speedup->on_equal_cores)
    out["speedup_equal_cores"] = write_equal_cores(*summary.speedup);
  if (summary.same_cores) out["speedup_same_cores"] = write_comparison(*summary.same_cores);
  if (const auto& team = summary.team) {
    out["own_speedup"] = write_estimate(team->own_speedup);
    out["capacity"] = write_estimate(team->capacity);
    out["efficiency"] = write_estimate(team->efficiency);
    if (const auto& found = team->efficiency_when_equal)
      out["efficiency_equal_cores"] = write_at_distance(*found);
    if (const auto& found = team->efficiency_when_unequal)
      out["efficiency_unequal_cores"] = write_at_distance(*found);
    out["own_speedup_by_crossing"] = Written::array();
    for (const AtDistance& each : team->on_equal_cores)
      out["own_speedup_by_crossing"].push_back(write_at_distance(each));
    out["clean_rounds"] = team->clean_rounds;
    out["crossing_ns"] = median(row.control.crossing_ns);
  }
  out["vs_peers"] = Written::array();
  for (const Comparison& peer : summary.peers) {
    Written& entry = out["vs_peers"].emplace_back(write_comparison(peer));
    if (peer.on_equal_cores) entry["equal_cores"] = write_equal_cores(peer);
    if (peer.when_quiet) entry["quiet"] = write_estimate(*peer.when_quiet);
    if (peer.when_disturbed) entry["disturbed"] = write_estimate(*peer.when_disturbed);
  }
  return out;
}

void add_summaries(Written& file, const Results& results, const Summaries& summaries) {
  std::vector<std::string> warnings = doubts_about(results, summaries);
  warnings.insert(warnings.end(), results.notices.begin(), results.notices.end());
  file["warnings"] = warnings;
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    if (const auto& summary = summaries[i])
      file["rows"][i]["measured"] = write_summary(results.rows[i], *summary);
    if (const auto ratio = predicted_speedup(results, results.rows[i]))
      file["rows"][i]["predicted_speedup"] = *ratio;
  }
}

}  // namespace

Written write_estimate(const Estimate& estimate, Written out) {
  out["ratio"] = estimate.value;
  if (estimate.interval) out["interval"] = {estimate.interval->low, estimate.interval->high};
  return out;
}

std::string_view stored_kind(Job job) {
  return is_stored_as_table(job) ? "table" : job == Job::exchange ? "bench" : "timings";
}

std::string_view to_string(CostSource costs) {
  constexpr std::array<std::string_view, 3> names{"builtin", "calibrated", "calibrated-with-contention"};
  return names.at(static_cast<std::size_t>(costs));
}

nlohmann::ordered_json result_json(const Results& results, const Summaries& summaries) {
  Written file = write_run(results, stored_kind(results.job()));
  add_samples(file, results);
  if (!summaries.empty()) add_summaries(file, results, summaries);
  return file;
}

nlohmann::ordered_json summary_json(const Results& results) {
  Written object = write_run(results, "bench-summary");
  add_summaries(object, results, summarise(results));
  return object;
}

}  // namespace esidh::bench
