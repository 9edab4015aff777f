#include "render/report/search_section.hpp"

#include <fmt/format.h>

#include "render/tables/escapes.hpp"
#include "support/text.hpp"

namespace esidh::render {
namespace {

using support::JsonReader;

constexpr std::size_t most_rows = 30;
constexpr std::size_t most_points = 20'000;

double predicted_ms(const JsonReader& prime) {
  const nlohmann::json& value = prime.member("predicted_ms");
  prime.expect(value.is_number() && value > 0 && value < 1e12, "predicted_ms", "a positive number");
  return value.get<double>();
}

}  // namespace

Section search_section(const JsonReader& file) {
  Table table{"primes",
              "Primes found",
              {"Prime", "Bits", "Limbs", "gamma", "Spare bits", "Bits of D", "Limb products", "Exchange, ms",
               "Alice's degree"}};
  nlohmann::json points = nlohmann::json::array();
  std::size_t count = 0;
  bool simulated = false;
  file.for_each_object("primes", [&](const JsonReader& prime) {
    if (count++ == 0) simulated = prime.has("predicted_ms");
    std::vector<Cell> cells{prime.text("prime")};
    for (const char* key : {"bits", "limbs", "gamma", "spare_bits", "bob_bits", "limb_products"}) {
      cells.emplace_back(prime.whole<int>(key), 0, Source::counted);
    }
    cells.push_back(prime.has("predicted_ms") ? Cell(predicted_ms(prime), 3, Source::simulated) : Cell());
    const auto& value = cells[cells.size() - (simulated ? 1 : 2)].value;
    if (value && points.size() < most_points)
      points.push_back({prime.whole<int>("bits"), *value, prime.whole<int>("gamma")});
    if (simulated && prime.has("alice_bits"))
      cells.emplace_back(fmt::format("2^{}", prime.whole<int>("alice_bits")));
    if (table.rows.size() < most_rows) table.rows.push_back(std::move(cells));
  });
  if (!simulated) table.headings.pop_back();
  table.notes = {
      fmt::format("The first {} of {}.", table.rows.size(), support::counted(count, "proved prime"))};

  const std::string best = simulated ? printable(table.rows[0][0].text) : "";
  Section section{"Prime search",
                  {{"Candidates tested", fmt::format("{} of {}", file.whole<std::uint64_t>("tested"),
                                                     file.whole<std::uint64_t>("candidates"))},
                   {"Shard", fmt::format("{}/{}", file.whole<int>("shard"), file.whole<int>("shards"))}},
                  {std::move(table)}};
  if (points.empty()) return section;
  const std::string cost = simulated
                               ? fmt::format("exchange on {}, ms (simulated)",
                                             support::counted(file.whole<int>("simulated_cores"), "core"))
                               : "limb products in an Fp2 multiplication (counted)";
  const nlohmann::json drawing{{"kind", "primes"}, {"cost", cost}, {"points", points}, {"best", best}};
  section.figures.push_back({"primes-cost", "Cost against size",
                             "One point for each prime. gamma is the zero limbs of p + 1.", drawing.dump()});
  return section;
}

}  // namespace esidh::render
