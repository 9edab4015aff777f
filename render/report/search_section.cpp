#include "render/report/search_section.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "render/tables/escapes.hpp"
#include "render/tables/formats.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

using support::JsonReader;

constexpr std::size_t most_printed = 5;
constexpr std::size_t most_listed = 30;
constexpr std::size_t most_points = 20'000;

/// What a report shows of a prime.
struct FoundPrime {
  FoundPrime(const JsonReader& row, const char* protocol_name)
      : protocol(protocol_name), prime(row.text("prime")) {
    for (const char* key : {"bits", "limbs", "gamma", "spare_bits", "bob_bits", "limb_products"})
      counts[key] = row.whole<int>(key);
    if (!row.has("predicted_ms")) return;
    const nlohmann::json& value = row.member("predicted_ms");
    row.expect(value.is_number() && value > 0 && value < 1e12, "predicted_ms", "a positive number");
    ms = value.get<double>();
    if (row.has("alice_bits")) alice_degree = expression(fmt::format("2^{}", row.whole<int>("alice_bits")));
  }

  [[nodiscard]] Cell count(const std::string& key) const {
    return {1.0 * counts.at(key), 0, Source::counted};
  }
  [[nodiscard]] Cell time() const { return ms ? Cell(*ms, 3, Source::simulated) : Cell(); }

  const char* protocol;
  std::string prime;
  std::map<std::string, int> counts;
  std::optional<double> ms;
  std::string alice_degree;
};

/// Every column, for CSV.
Table listing(const std::vector<FoundPrime>& primes) {
  Table table{"primes",
              "Primes found",
              {"Prime", "Bits", "Limbs", "gamma", "Spare bits", "Bits of D", "Limb products", "Exchange, ms",
               "Alice's degree", "Protocol"}};
  for (const FoundPrime& each : primes) {
    table.rows.push_back({each.prime, each.count("bits"), each.count("limbs"), each.count("gamma"),
                          each.count("spare_bits"), each.count("bob_bits"), each.count("limb_products"),
                          each.time(), each.alice_degree, each.protocol});
  }
  return table;
}

/// The few columns that a paper needs. `cores` is 0 if the primes are not ranked.
Table short_table(const std::vector<FoundPrime>& primes, int cores) {
  Table table{"primes", "The first primes found", {"Protocol", "Prime", "Bits"}};
  const auto is_like_first = [&](const FoundPrime& each) {
    return each.alice_degree == primes[0].alice_degree;
  };
  const bool shows_alice = !std::ranges::all_of(primes, is_like_first);
  if (cores > 0) {
    table.title = "The fastest primes on " + support::counted(cores, "core");
    if (!shows_alice) table.title += ", with Alice's degree " + primes[0].alice_degree;
  }
  if (shows_alice) table.headings.emplace_back("Alice's degree");
  table.headings.insert(table.headings.end(), {"Bob's bits", cores > 0 ? "ms" : "Limb products"});
  for (const FoundPrime& each : primes) {
    std::vector<Cell>& row = table.rows.emplace_back();
    row = {each.protocol, expression(each.prime), each.count("bits")};
    if (shows_alice) row.emplace_back(each.alice_degree);
    row.insert(row.end(), {each.count("bob_bits"), cores > 0 ? each.time() : each.count("limb_products")});
  }
  if (!primes.empty() && *primes[0].protocol == '\0') {
    table.headings.erase(table.headings.begin());
    for (std::vector<Cell>& row : table.rows) row.erase(row.begin());
  }
  return table;
}

/// Puts speed-ups over the first prime in place of the times, since the built-in costs are not this CPU's.
/// The measured ones are from the most cores that the race had.
void add_race(Table& table, const std::vector<FoundPrime>& primes, const JsonReader& race, int ranked_cores) {
  std::map<int, std::map<std::string, JsonReader>> measured;
  for (const JsonReader& row : race.objects("rows")) {
    if (row.has("measured"))
      measured[row.whole<int>("cores")].emplace(row.text("params"), row.object("measured"));
  }
  if (measured.empty()) return;
  const int cores = measured.rbegin()->first;
  const std::map<std::string, JsonReader>& rows = measured.rbegin()->second;
  const auto speedup_of = [&](const std::string& prime) -> Cell {
    const std::string& first = primes[0].prime;
    if (!rows.contains(prime) || !rows.contains(first)) return {};
    if (prime == first) return {1, 3, Source::measured};
    const char* const key = cores == 1 ? "speedup" : "speedup_same_cores";
    if (race.text("baseline") != first || !rows.at(prime).has(key)) {
      const auto over_baseline = [&](const std::string& each) {
        return rows.at(each).object("speedup").number("ratio");
      };
      return {over_baseline(prime) / over_baseline(first), 3, Source::measured};
    }
    const JsonReader paired = rows.at(prime).object(key);
    Cell cell(paired.number("ratio"), 3, Source::measured);
    cell.interval = read_interval(paired);
    return cell;
  };
  // They take the places of the time and of Bob's bits, which hardly differ.
  table.headings.resize(table.headings.size() - 2);
  table.headings.insert(
      table.headings.end(),
      {"Speed-up, plan",
       "Speed-up, race" + (cores == ranked_cores ? "" : " on " + support::counted(cores, "core"))});
  const std::optional<double> first_ms = primes[0].ms;
  for (std::size_t i = 0; i < primes.size(); ++i) {
    const std::optional<double> ms = primes[i].ms;
    table.rows[i].end()[-2] = first_ms && ms ? Cell(*first_ms / *ms, 3, Source::simulated) : Cell();
    table.rows[i].back() = speedup_of(primes[i].prime);
  }
  table.notes[0] += " Speed-ups are over the first row.";
  table.warnings = race.texts("warnings");
  table.facts = {{"CPU", race.text("cpu")}};
}

}  // namespace

Section search_section(const JsonReader& file) {
  const std::size_t odd_primes = file.object("space").member("ells").size();
  const char* const protocol = odd_primes == 0 ? "" : odd_primes == 1 ? "SIDH" : "eSIDH";
  std::vector<FoundPrime> listed;
  nlohmann::json points = nlohmann::json::array();
  std::size_t count = 0;
  file.for_each_object("primes", [&](const JsonReader& row) {
    const FoundPrime found(row, protocol);
    if (count++ < most_listed) listed.push_back(found);
    const std::optional<double> cost = listed[0].ms ? found.ms : found.count("limb_products").value;
    if (cost && points.size() < most_points)
      points.push_back({found.counts.at("bits"), *cost, found.counts.at("gamma")});
  });
  const int cores = count > 0 && listed[0].ms ? file.whole<int>("simulated_cores") : 0;
  const auto has_object = [&](const char* key) {
    return cores > 0 && file.has(key) && !file.member(key).is_null();
  };

  std::vector<FoundPrime> printed(listed.begin(),
                                  listed.begin() + static_cast<int>(std::min(count, most_printed)));
  const std::string note =
      fmt::format("The first {} of {}", printed.size(), support::counted(count, "proved prime"));
  const bool has_rival = odd_primes > 1 && has_object("best_sidh");
  if (has_rival) {
    listed.emplace_back(file.object("best_sidh"), "SIDH");
    printed.insert(printed.begin(), listed.back());
  }
  Table table = short_table(printed, cores);
  table.notes = {note + (has_rival ? ", and the best SIDH prime at the same degrees." : ".")};
  table.long_form = std::make_shared<Table>(listing(listed));
  if (has_object("measured")) add_race(table, printed, file.object("measured"), cores);

  Section section{"Prime search",
                  {{"Candidates tested", fmt::format("{} of {}", file.whole<std::uint64_t>("tested"),
                                                     file.whole<std::uint64_t>("candidates"))},
                   {"Shard", fmt::format("{}/{}", file.whole<int>("shard"), file.whole<int>("shards"))}},
                  {std::move(table)}};
  if (points.empty()) return section;
  nlohmann::json drawing{
      {"kind", "primes"},
      {"cost", cores > 0 ? fmt::format("exchange on {}, ms (simulated)", support::counted(cores, "core"))
                         : "limb products in an Fp2 multiplication (counted)"},
      {"points", points},
      {"best", cores > 0 ? figure_text(expression(listed[0].prime)) : ""}};
  if (const FoundPrime& rival = listed.back(); has_rival && rival.ms)
    drawing["sidh"] = {{"prime", figure_text(expression(rival.prime))},
                       {"point", {rival.counts.at("bits"), *rival.ms}}};
  section.figures.push_back({"primes-cost", "Cost against size",
                             "One point for each prime. gamma is the zero limbs of p + 1.", drawing.dump()});
  return section;
}

}  // namespace esidh::render
