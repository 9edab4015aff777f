#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/results/result_file.hpp"
#include "bench/results/summary.hpp"
#include "esidh/error.hpp"
#include "support/files.hpp"

namespace esidh::bench {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

/// Five equal rounds in which the phases take 1, 2, 3 and 4 units.
Row timed(Contestant contestant, double unit) {
  Row row = {std::move(contestant)};
  for (const Phase phase : phases) row.samples_ns.emplace_back(5, unit * (phase + 1));
  return row;
}

Contestant ours(int bits, const std::string& variant, int cores) {
  return {"p" + std::to_string(bits), bits, variant != "sidh", variant, "graph", "adx", cores};
}

Contestant peer(int bits) {
  return {.params = "p" + std::to_string(bits), .prime_bits = bits, .peer = "a.so"};
}

Results run_of(std::vector<Row> rows) {
  return {{"Some CPU", "bmi2 adx", 2, "adx", "1.2.3", "unknown", "GNU 12", "-O3"},
          "2024-01-02T03:04:05Z",
          ~std::uint64_t{0},
          true,
          std::move(rows)};
}

TEST(Summary, ComparesAnExtendedSetWithTheOneCoreSidhSetNearestInSize) {
  const auto summaries = summarise(run_of({timed(ours(434, "sidh", 1), 10), timed(ours(751, "sidh", 2), 30),
                                           timed(ours(751, "sidh", 1), 60), timed(ours(765, "crt", 1), 50),
                                           timed(ours(765, "crt", 2), 20)}));
  const Summary& summary = summaries[4].value();
  EXPECT_EQ(summary.speedup.value().row, 2U);
  EXPECT_DOUBLE_EQ(summary.speedup.value().ratio.value, 3);
  EXPECT_DOUBLE_EQ(summary.parts[alice_derive].p10_ns, 60);
  EXPECT_DOUBLE_EQ(summary.total.median_ns.value, 200);
  EXPECT_EQ(summaries[0].value().speedup.value().row, 0U);
}

TEST(Summary, FallsBackOnTheRowsOwnSetWhenTheRunHasNoSidh) {
  const Results results = run_of({timed(peer(751), 9), timed(ours(443, "crt", 1), 10),
                                  timed(ours(765, "naive", 1), 50), timed(ours(765, "crt", 1), 40)});
  EXPECT_EQ(baseline_of(results, ours(765, "crt", 2)), 2U);
  EXPECT_EQ(baseline_of(results, peer(751)), std::nullopt);
}

TEST(Summary, ComparesAPeerWithItsOwnSetAndTheExtendedSetOfItsSizeOnly) {
  const auto summaries = summarise(
      run_of({timed(peer(751), 100), timed(ours(751, "sidh", 1), 80), timed(ours(765, "crt", 2), 40),
              timed(ours(628, "crt", 1), 30), timed(ours(750, "sidh", 1), 30)}));
  EXPECT_DOUBLE_EQ(summaries[1].value().peers.at(0).ratio.value, 1.25);
  EXPECT_DOUBLE_EQ(summaries[2].value().peers.at(0).ratio.value, 2.5);
  for (const int row : {0, 3, 4}) EXPECT_TRUE(summaries[row].value().peers.empty()) << row;
}

TEST(Summary, TakesQuantilesOfTheRoundsTotalsRatherThanAddingThoseOfThePhases) {
  Row row = {ours(434, "sidh", 1)};
  row.samples_ns = {{1, 9, 9}, {9, 1, 9}, {9, 9, 1}, {1, 1, 1}};
  EXPECT_DOUBLE_EQ(summarise(run_of({row}))[0].value().total.p10_ns, 20);
}

TEST(Summary, JoinsASimulatedSpeedUpToTheMeasuredRatioOnOneCore) {
  Results results =
      run_of({timed(ours(751, "sidh", 1), 9), timed(ours(765, "crt", 1), 10), {ours(765, "crt", 8)}});
  results.rows[0].predicted_ns.assign(4, 100);
  results.rows[1].predicted_ns.assign(4, 80);
  results.rows[2].predicted_ns.assign(4, 20);
  EXPECT_DOUBLE_EQ(predicted_speedup(results, results.rows[2]).value(), 0.9 * 4);
}

TEST(Summary, HasNothingForARowWithoutSamples) {
  EXPECT_FALSE(summarise(run_of({timed(ours(434, "sidh", 1), 10), {ours(434, "sidh", 64)}}))[1]);
}

/// What format_1.json holds.
Results stored_run() {
  Row own = {ours(765, "crt", 2), 1, 5000, {{11, 12}, {21, 22}, {31, 32}, {41, 42}}};
  Row other = {peer(765), 0, 0, {{1, 2}, {3, 4}, {5, 6}, {7, 8}}};
  other.contestant.extended = true;
  other.contestant.own_bob_layout = true;
  Results results = run_of({own, {ours(765, "crt", 8)}, other});
  results.seconds = 248e-9;  // The file does not say, so it is the sum of the samples.
  return results;
}

/// With everything that the first release did not store.
Results run_with_a_control(Job job) {
  Row team{ours(765, "crt", 2), 2, 5000};
  team.contestant.job = job;
  team.contestant.numbers = {"2^391*3^119*5^81-1", "2^391", "3^119*5^81"};
  team.contestant.validates = job == Job::kem;
  team.contestant.points = job == Job::chain ? 3 : 0;
  team.contestant.operation = job == Job::operation ? "fp2_mul" : "";
  team.automatic = true;
  const std::size_t parts = description_of(job).parts.size();
  team.samples_ns.assign(parts, {11, job == Job::operation ? 12.125 : 12});
  team.predicted_ns.assign(parts, 10);
  team.builtin_ns.assign(parts, 9);
  team.limb_products.assign(parts, 8);
  team.control = {{3, 7}, {{20, 21}, {22, 23}}, {18, 19}, {55, 210}};
  Results results = run_of({team});
  results.seconds = 2.5;
  results.precision = 0.02;
  results.costs = CostSource::builtin;
  results.simulated_crossing_ns = 55;
  results.yardstick_ns = {100, 101};
  results.intruders = {{7, 40, "make"}};
  results.notices = {"a notice"};
  return results;
}

std::string stored_text() {
  return support::read_file(ESIDH_SOURCE_DIR "/tests/bench/format_1.json", "sample");
}

Results read_with_round_seconds(const std::string& text) {
  Results results = parse_result_file(text, "file");
  results.seconds = std::round(results.seconds * 1e9) / 1e9;
  return results;
}

std::string error_of(const Json& file) {
  try {
    parse_result_file(file.dump(), "result file");
  } catch (const Error& error) {
    EXPECT_EQ(error.kind(), Error::Kind::bad_input);
    return error.what();
  }
  return "no error";
}

TEST(ResultFile, ReadsTheKeptSampleOfFormatOne) {
  EXPECT_EQ(read_with_round_seconds(stored_text()), stored_run());
}

TEST(ResultFile, ReadsBackWhatItWrites) {
  EXPECT_EQ(parse_result_file(result_json(stored_run()).dump(), "file"), stored_run());
  for (const Job job : jobs) {
    const Results results = run_with_a_control(job);
    EXPECT_EQ(parse_result_file(result_json(results).dump(), "file"), results) << description_of(job).name;
  }
}

TEST(ResultFile, IgnoresUnknownKeysAndAByteOrderMark) {
  Json file = Json::parse(stored_text());
  file["weather"] = "fine";
  file["rows"][0]["colour"] = {1, 2};
  file["rows"][0]["samples_ns"]["compress"] = {3};
  EXPECT_EQ(read_with_round_seconds("\xef\xbb\xbf" + file.dump(1) + "\r\n"), stored_run());
}

TEST(ResultFile, RefusesANewerFormatAsSuch) {
  EXPECT_THAT(error_of({{"format", 2}}), HasSubstr("newer format"));
}

TEST(ResultFile, RefusesASummary) {
  EXPECT_THAT(error_of(Json::parse(summary_json(stored_run()).dump())), HasSubstr("\"kind\""));
}

TEST(ResultFile, NamesTheKeyThatIsBroken) {
  const std::vector<std::tuple<std::string, Json, std::string>> faults = {
      {"/cpu", 7, "cpu"},
      {"/seed", -1, "seed"},
      {"/interrupted", "no", "interrupted"},
      {"/rows", Json::object(), "rows"},
      {"/rows/0", 3, "rows[0]"},
      {"/rows/0/cores", 1LL << 40, "rows[0].cores"},
      {"/rows/0/samples_ns", nullptr, "rows[0].samples_ns"},
      {"/rows/0/samples_ns/bob_keygen", {21}, "rows[0].samples_ns.bob_keygen"},
      {"/rows/0/samples_ns/bob_derive/1", 0, "rows[0].samples_ns.bob_derive"},
      {"/rows/0/samples_ns/bob_derive/1", 1.5, "rows[0].samples_ns.bob_derive"},
      {"/rows/2/samples_ns/alice_derive/0", 1ULL << 63, "rows[2].samples_ns.alice_derive"}};
  for (const auto& [pointer, value, key] : faults) {
    Json file = Json::parse(stored_text());
    file[Json::json_pointer(pointer)] = value;
    EXPECT_THAT(error_of(file), HasSubstr('"' + key + '"')) << pointer;
  }
}

}  // namespace
}  // namespace esidh::bench
