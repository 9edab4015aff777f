#include "bench/result_file.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "bench/summary.hpp"
#include "esidh/detail/errors.hpp"
#include "esidh/detail/files.hpp"

namespace esidh::bench {
namespace {

using Written = nlohmann::ordered_json;
using Read = nlohmann::json;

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
          {"rows", Written::array()}};
}

Written write_row(const Row& row) {
  const Contestant& contestant = row.contestant;
  Written out = {{"params", contestant.params},
                 {"prime_bits", contestant.prime_bits},
                 {"extended", contestant.extended}};
  if (contestant.is_peer()) {
    out["peer"] = contestant.peer;
    out["own_bob_layout"] = contestant.own_bob_layout;
  } else {
    out["variant"] = contestant.variant;
    out["schedule"] = contestant.schedule;
    out["backend"] = contestant.backend;
    out["cores"] = contestant.cores;
    out["threads"] = row.threads;
    out["setup_ns"] = row.setup_ns;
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
  if (summary.speedup) out["speedup"] = write_comparison(*summary.speedup);
  out["vs_peers"] = Written::array();
  for (const Comparison& peer : summary.peers) out["vs_peers"].push_back(write_comparison(peer));
  return out;
}

/// A peer's file name need not be UTF-8.
std::string text_of(const Written& json, int indent) {
  return json.dump(indent, ' ', false, Written::error_handler_t::replace) + '\n';
}

class Reader {
 public:
  explicit Reader(std::string what) : what_(std::move(what)) {}

  [[nodiscard]] Results results(const Read& file) const {
    expect(text(file, "kind") == samples_kind, "kind", "\"bench\"");
    Results out;
    out.environment = {.cpu = text(file, "cpu"),
                       .cpu_features = text(file, "cpu_features"),
                       .cores = whole<int>(file, "cores"),
                       .backend = text(file, "backend"),
                       .version = text(file, "version"),
                       .commit = text(file, "commit"),
                       .compiler = text(file, "compiler"),
                       .flags = text(file, "flags")};
    out.date = text(file, "date");
    out.seed = whole<std::uint64_t>(file, "seed");
    out.interrupted = flag(file, "interrupted");
    const auto rounds = whole<std::size_t>(file, "rounds");
    expect(member(file, "rows").is_array(), "rows", "a list");
    for (const Read& entry : member(file, "rows")) out.rows.push_back(row(entry, rounds));
    return out;
  }

 private:
  [[nodiscard]] Row row(const Read& entry, std::size_t rounds) const {
    Row out{.contestant = {.params = text(entry, "params"),
                           .prime_bits = whole<int>(entry, "prime_bits"),
                           .extended = flag(entry, "extended")}};
    if (entry.contains("peer")) {
      out.contestant.peer = text(entry, "peer");
      out.contestant.own_bob_layout = flag(entry, "own_bob_layout");
    } else {
      out.contestant.variant = text(entry, "variant");
      out.contestant.schedule = text(entry, "schedule");
      out.contestant.backend = text(entry, "backend");
      out.contestant.cores = whole<int>(entry, "cores");
      out.threads = whole<int>(entry, "threads");
      out.setup_ns = whole<std::int64_t>(entry, "setup_ns");
    }
    if (entry.contains("samples_ns")) {
      for (const Phase phase : phases) {
        out.samples_ns[phase] = samples(member(entry, "samples_ns"), std::string(phase_names[phase]), rounds);
      }
    }
    return out;
  }

  [[nodiscard]] std::vector<std::int64_t> samples(const Read& object, const std::string& key,
                                                  std::size_t rounds) const {
    // Eleven days. Totals of such samples are still exact as doubles.
    constexpr std::uint64_t longest = 1'000'000'000'000'000;
    const Read& list = member(object, key);
    expect(list.is_array() && list.size() == rounds, key, "a list with one sample for each round");
    for (const Read& sample : list) {
      const auto value = sample.is_number_unsigned() ? sample.get<std::uint64_t>() : 0;
      expect(value > 0 && value <= longest, key, "a list of whole nanoseconds, from 1 to 10^15");
    }
    return list.get<std::vector<std::int64_t>>();
  }

  [[nodiscard]] const Read& member(const Read& object, const std::string& key) const {
    expect(object.contains(key), key, "present");
    return object.at(key);
  }

  [[nodiscard]] std::string text(const Read& object, const std::string& key) const {
    expect(member(object, key).is_string(), key, "text");
    return object.at(key).get<std::string>();
  }

  [[nodiscard]] bool flag(const Read& object, const std::string& key) const {
    expect(member(object, key).is_boolean(), key, "true or false");
    return object.at(key).get<bool>();
  }

  template <class T>
  [[nodiscard]] T whole(const Read& object, const std::string& key) const {
    const Read& value = member(object, key);
    constexpr auto largest = static_cast<std::uint64_t>(std::numeric_limits<T>::max());
    expect(value.is_number_unsigned() && value.get<std::uint64_t>() <= largest, key,
           "a whole number in range");
    return value.get<T>();
  }

  void expect(bool holds, std::string_view key, std::string_view expectation) const {
    if (holds) return;
    detail::fail_input("in the {}, \"{}\" must be {}; use a file that `esidh bench --out` wrote", what_, key,
                       expectation);
  }

  std::string what_;
};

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
  return text_of(file, -1);
}

Results parse_result_file(std::string_view text, const std::string& what) {
  return Reader(what).results(detail::parse_stored_json(text, what));
}

std::string to_summary_json(const Results& results) {
  Written object = write_header(results, summary_kind);
  const auto summaries = summarise(results);
  for (std::size_t i = 0; i < summaries.size(); ++i) {
    Written entry = write_row(results.rows[i]);
    if (const auto& summary = summaries[i]) entry["measured"] = write_summary(*summary);
    object["rows"].push_back(std::move(entry));
  }
  return text_of(object, 2);
}

}  // namespace esidh::bench
