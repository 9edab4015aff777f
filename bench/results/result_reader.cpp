// Reading results. result_file.cpp writes them.

#include <algorithm>
#include <map>

#include "bench/results/migration.hpp"
#include "bench/results/result_file.hpp"
#include "support/files.hpp"
#include "support/json_reader.hpp"

namespace esidh::bench {
namespace {

using support::JsonReader;

/// Eleven days in nanoseconds. Totals of such times are still exact as doubles.
constexpr std::int64_t longest_time = 1'000'000'000'000'000;

Samples read_samples(const JsonReader& object, const std::string& key, std::size_t rounds, double scale = 1) {
  const nlohmann::json& list = object.member(key);
  object.expect(list.is_array() && list.size() == rounds && rounds > 0, key,
                "a list with one sample for each round");
  Samples samples;
  for (const nlohmann::json& sample : list) {
    const auto value = sample.is_number_unsigned() ? sample.get<std::uint64_t>() : 0;
    object.expect(value > 0 && value <= longest_time, key, "a list of whole numbers, from 1 to 10^15");
    samples.push_back(static_cast<double>(value) / scale);
  }
  return samples;
}

Contestant read_contestant(const JsonReader& entry, Job job) {
  Contestant who{.params = entry.text("params"),
                 .prime_bits = entry.whole<int>("prime_bits"),
                 .extended = entry.flag("extended"),
                 .job = job};
  who.numbers = numbers_in(entry);
  who.compressed = entry.has("compressed") && entry.flag("compressed");
  if (entry.has("batch")) who.batch = entry.whole<int>("batch");
  if (job == Job::kem) who.validates = entry.flag("validates");
  if (job == Job::chain) who.points = entry.whole<int>("points");
  who.shape = read_shape(entry);
  if (job == Job::operation) who.operation = entry.text("operation");
  if (entry.has("peer")) {
    who.peer = entry.text("peer");
    who.own_bob_layout = entry.flag("own_bob_layout");
    who.own_bases = entry.has("own_bases") && entry.flag("own_bases");
    who.projective = entry.has("projective") && entry.flag("projective");
    if (entry.has("cores")) who.cores = entry.whole<int>("cores");
  } else {
    who.variant = entry.text("variant");
    who.schedule = entry.text("schedule");
    if (entry.has("model")) who.model = entry.text("model");
    who.backend = entry.text("backend");
    who.cores = entry.whole<int>("cores");
    who.departures = departures_in(entry);
  }
  return who;
}

ByPart read_by_part(const JsonReader& entry, const std::string& key, Job job) {
  ByPart values;
  if (!entry.has(key)) return values;
  for (const JobPart& part : description_of(job).parts)
    values.push_back(static_cast<double>(entry.object(key).whole(part.key, longest_time)));
  return std::ranges::min(values) > 0 ? values : ByPart{};
}

Control read_control(const JsonReader& entry, std::size_t rounds) {
  Control control{.alone_ns = read_samples(entry, "alone_ns", rounds),
                  .crossing_ns = read_samples(entry, "crossing_ns", rounds)};
  for (const JsonReader& core : entry.objects("cores")) {
    control.cpus.push_back(core.whole<int>("cpu"));
    control.cores_ns.push_back(read_samples(core, "total_ns", rounds));
  }
  return control;
}

/// The samples of single operations, by their keys. Each list must be as long as the first.
using Timings = std::map<std::string, Samples>;

Timings read_timings(const JsonReader& file) {
  Timings all;
  file.for_each_member("samples_ps", [&](const JsonReader& object, const std::string& name) {
    const std::size_t rounds = all.empty() ? object.member(name).size() : all.begin()->second.size();
    all[name] = read_samples(object, name, rounds, 1000);
  });
  return all;
}

Row read_row(const JsonReader& file, const JsonReader& entry, Job job, const Timings& timings) {
  const auto rounds = file.whole<std::size_t>("rounds");
  Row row{read_contestant(entry, job)};
  if (!row.contestant.is_peer() || row.contestant.cores > 1) row.threads = entry.whole<int>("threads");
  if (!row.contestant.is_peer()) {
    row.setup_ns = entry.whole<std::int64_t>("setup_ns");
    row.automatic = entry.has("automatic") && entry.flag("automatic");
  }
  if (job == Job::operation && entry.has("samples_key")) {
    const auto samples = timings.find(entry.text("samples_key"));
    entry.expect(samples != timings.end() && samples->second.size() == rounds, "samples_key",
                 R"(a key of "samples_ps" that has one sample for each round)");
    row.samples_ns = {samples->second};
  } else if (entry.has("samples_ns")) {
    for (const JobPart& part : description_of(job).parts)
      row.samples_ns.push_back(read_samples(entry.object("samples_ns"), part.key, rounds));
  }
  row.predicted_ns = read_by_part(entry, "predicted_ns", job);
  row.builtin_ns = read_by_part(entry, "builtin_ns", job);
  row.limb_products = read_by_part(entry, "limb_products", job);
  if (row.measured() && entry.has("control")) row.control = read_control(entry.object("control"), rounds);
  return row;
}

Job read_job(const JsonReader& file) {
  const std::string kind = file.text("kind");
  for (const Job job : jobs) {
    if (kind == stored_kind(job) && file.has("job") && file.text("job") == description_of(job).name)
      return job;
  }
  file.fail("kind", R"(must be "bench", "timings", or "table" with samples)");
}

void read_circumstances(const JsonReader& file, Results& results) {
  for (const auto& [key, value] : {std::pair{"seconds", &results.seconds},
                                   {"precision", &results.precision},
                                   {"simulated_crossing_ns", &results.simulated_crossing_ns},
                                   {"slow_thread", &results.slow_thread}}) {
    if (!file.has(key)) continue;
    *value = file.number(key);
    file.expect(*value >= 0, key, "0 or more");
  }
  for (const CostSource costs : {CostSource::builtin, CostSource::calibrated}) {
    if (file.has("costs") && file.text("costs") == to_string(costs)) results.costs = costs;
  }
  if (file.has("yardstick_ns"))
    results.yardstick_ns = read_samples(file, "yardstick_ns", file.whole<std::size_t>("rounds"));
  if (file.has("notices")) results.notices = file.texts("notices");
  if (!file.has("intruders")) return;
  for (const JsonReader& each : file.objects("intruders"))
    results.intruders.push_back({each.whole<int>("cpu"), each.whole<int>("percent"), each.text("process")});
}

}  // namespace

Results parse_result_file(std::string_view text, const std::string& what) {
  const support::LongJson document = read_migrated(text, what);
  const JsonReader file(document, result_remedy);
  const Job job = read_job(file);
  Results results{.environment = {.cpu = file.text("cpu"),
                                  .cpu_features = file.text("cpu_features"),
                                  .cores = file.whole<int>("cores"),
                                  .backend = file.text("backend"),
                                  .version = file.text("version"),
                                  .commit = file.text("commit"),
                                  .compiler = file.text("compiler"),
                                  .flags = file.text("flags")},
                  .date = file.text("date"),
                  .seed = file.whole<std::uint64_t>("seed"),
                  .interrupted = file.flag("interrupted"),
                  .rows = {}};
  if (file.has("baseline")) results.baseline = file.text("baseline");
  const Timings timings = job == Job::operation && file.has("samples_ps") ? read_timings(file) : Timings{};
  file.for_each_object(
      "rows", [&](const JsonReader& entry) { results.rows.push_back(read_row(file, entry, job, timings)); });
  read_circumstances(file, results);
  return results;
}

}  // namespace esidh::bench
