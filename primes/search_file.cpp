#include "primes/search_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/numbers/expression.hpp"
#include "core/numbers/integers.hpp"
#include "primes/shape.hpp"
#include "protocol/variants.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

namespace esidh::primes {
namespace {

using support::in_quotes;
using support::JsonReader;

constexpr std::string_view search_kind = "primes";
constexpr std::array<std::pair<const char*, Range Space::*>, 6> range_members{
    {{"bits", &Space::bits},
     {"two", &Space::two},
     {"bob_bits", &Space::bob_bits},
     {"limbs", &Space::limbs},
     {"gamma", &Space::gamma},
     {"spare_bits", &Space::spare_bits}}};

nlohmann::ordered_json write_space(const Space& space) {
  nlohmann::ordered_json object{{"ells", space.ells}};
  for (const auto& [key, range] : range_members)
    object[key] = {{"from", (space.*range).low}, {"to", (space.*range).high}};
  object["max_cofactor"] = space.max_f;
  object["balance"] = space.balance;
  object["part_balance"] = space.part_balance;
  return object;
}

constexpr std::array<std::pair<const char*, Forecast Forecasts::*>, 2> forecast_members{
    {{"quick", &Forecasts::quick}, {"full", &Forecasts::full}}};

Forecasts read_forecasts(const JsonReader& entry) {
  Forecasts forecasts;
  for (const auto& [key, member] : forecast_members) {
    if (!entry.has(key)) continue;
    const JsonReader object = entry.object(key);
    const std::string name = object.text("variant");
    const auto variants = protocol::variant_names();
    const auto variant = std::ranges::find(variants, name, &support::Named<Variant>::name);
    object.expect(variant != variants.end(), "variant", "a built-in variant");
    forecasts.*member = {object.whole<std::int64_t>("ps"), variant->id};
  }
  return forecasts;
}

Space read_space(const JsonReader& object) {
  Space space;
  const nlohmann::json& ells = object.member("ells");
  const auto is_ell = [](const nlohmann::json& ell) { return ell.is_number_unsigned() && ell <= max_ell; };
  object.expect(ells.is_array() && std::all_of(ells.begin(), ells.end(), is_ell), "ells",
                "a list of odd primes");
  space.ells = ells.get<std::vector<int>>();
  for (const auto& [key, range] : range_members) {
    space.*range = {object.object(key).whole("from", max_bits), object.object(key).whole("to", max_bits)};
  }
  space.max_f = object.whole("max_cofactor", max_cofactor);
  space.balance = object.whole("balance", max_bits);
  space.part_balance = object.whole("part_balance", max_bits);
  space.check();
  return space;
}

Candidate read_candidate(const JsonReader& entry, const Space& space) {
  mpz_class rest;
  try {
    rest = core::evaluate_expression(entry.text("prime"), max_bits) + 1;
  } catch (const std::invalid_argument& error) {
    entry.fail("prime", fmt::format("cannot be read: {}", error.what()));
  }
  entry.expect(rest > 2 && space.bits.has(core::bit_length(rest - 1)), "prime",
               "in the search's range of bits");
  const auto take = [&](int ell) {
    return static_cast<int>(mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), mpz_class(ell).get_mpz_t()));
  };
  Candidate candidate{take(2)};
  for (std::size_t i = 0; i < space.ells.size(); ++i) {
    entry.expect((candidate.exponents.at(i) = take(space.ells[i])) > 0, "prime", "of the search's form");
  }
  entry.expect(rest <= space.max_f, "prime", "of the search's form");
  candidate.cofactor = static_cast<std::uint32_t>(rest.get_ui());
  return candidate;
}

/// One line a prime, as text: a tree of a long list would take many times its size.
std::string write_proposal(const Space& space, const Proposal& proposal, const Forecasts& forecasts = {}) {
  const WordShape shape(space.value(proposal.candidate));
  std::string line = fmt::format(
      R"({{"prime":"{}","bits":{},"limbs":{},"gamma":{},"spare_bits":{},"two":{},"bob_bits":{},"cofactor":{},"limb_products":{})",
      space.expression(proposal.candidate), shape.bits, shape.limbs, shape.gamma, shape.spare_bits, shape.two,
      core::bit_length(space.odd_degree(proposal.candidate)), proposal.candidate.cofactor,
      shape.limb_products);
  if (proposal.predicted_ms > 0) {
    line += fmt::format(R"(,"alice_bits":{},"variant":"{}","predicted_ms":{:.6f},"full_plans":{})",
                        proposal.alice_exponent, to_string(proposal.variant), proposal.predicted_ms,
                        proposal.has_full_plans);
  }
  for (const auto& [key, member] : forecast_members) {
    if (const Forecast& each = forecasts.*member; each.picoseconds > 0)
      line +=
          fmt::format(R"(,"{}":{{"ps":{},"variant":"{}"}})", key, each.picoseconds, to_string(each.variant));
  }
  if (const std::vector<std::string> words = make_words(space, proposal); !words.empty())
    line += fmt::format(R"(,"make":["{}"])", fmt::join(words, R"(",")"));
  return line + "}";
}

}  // namespace

void write_search_file(const support::Sink& sink, const Search& search,
                       const std::vector<Proposal>& proposals, const Extras& extras) {
  constexpr std::size_t piece_bytes = 1 << 16;
  nlohmann::ordered_json head{{"format", support::stored_format},
                              {"kind", search_kind},
                              {"space", write_space(search.space)},
                              {"shard", search.shard.index},
                              {"shards", search.shard.count},
                              {"candidates", search.candidates},
                              {"tested", search.tested},
                              {"complete", search.complete}};
  if (!search.level.empty()) head["level"] = search.level;
  if (search.alice_exponent) head["fixed_alice_bits"] = *search.alice_exponent;
  if (extras.cores > 0) head["simulated_cores"] = extras.cores;
  if (extras.is_checkpoint) head["checkpoint"] = true;
  const bool has_forecasts = extras.is_checkpoint && !search.forecasts.empty();
  if (has_forecasts) head["forecasts_for"] = search.forecasts_for;
  std::string text = head.dump();
  text.pop_back();
  if (const auto& sidh = extras.best_sidh; extras.cores > 0)
    text += ",\n\"best_sidh\":" + (sidh ? write_proposal(sidh->space, sidh->proposal) : "null");
  text += R"(,"primes":[)";
  for (std::size_t i = 0; i < proposals.size(); ++i) {
    text += i == 0 ? "\n" : ",\n";
    text += write_proposal(search.space, proposals[i], has_forecasts ? search.forecasts.at(i) : Forecasts{});
    if (text.size() >= piece_bytes) sink(std::exchange(text, {}));
  }
  sink(text + "\n]" + (extras.measured.empty() ? "" : R"(,"measured":)" + extras.measured) + "}\n");
}

Search read_search_file(const std::string& path) {
  const support::LongText contents = support::read_long_file(path, "search file");
  const support::LongJson document(contents.text, "search file " + in_quotes(path));
  const JsonReader file(document, "use a file that `esidh primes search` wrote");
  file.expect(file.text("kind") == search_kind, "kind", "\"primes\"");
  Search search{read_space(file.object("space")),
                {file.whole("shard", Shard::max_count), file.whole("shards", Shard::max_count)},
                file.whole<std::uint64_t>("candidates"),
                file.whole<std::uint64_t>("tested"),
                file.flag("complete")};
  file.expect(search.shard.index >= 1 && search.shard.index <= search.shard.count, "shard",
              "from 1 to \"shards\"");
  file.expect(search.tested <= search.candidates && (!search.complete || search.tested == search.candidates),
              "tested", "at most \"candidates\", and all of them in a complete search");
  if (file.has("level")) search.level = file.text("level");
  if (file.has("fixed_alice_bits")) {
    search.alice_exponent = file.whole("fixed_alice_bits", max_bits);
    file.expect(search.alice_exponent >= 2, "fixed_alice_bits", "at least 2");
  }
  if (file.has("forecasts_for")) search.forecasts_for = file.text("forecasts_for");
  search.from_result = search.complete && !file.has("checkpoint");
  file.for_each_object("primes", [&](const JsonReader& entry) {
    search.primes.push_back(read_candidate(entry, search.space));
    if (search.complete && !search.forecasts_for.empty()) search.forecasts.push_back(read_forecasts(entry));
  });
  return search;
}

Search merge_search_files(const std::vector<std::string>& paths) {
  Search merged;
  int shards = 0;
  std::map<int, std::string> seen;
  std::map<int, std::vector<Candidate>> primes_by_shard;
  for (const std::string& path : paths) {
    const Search part = read_search_file(path);
    if (seen.empty()) std::tie(merged.space, shards) = std::pair{part.space, part.shard.count};
    if (part.space != merged.space || part.shard.count != shards) {
      support::refuse("{} is from another search than {}: its {}; leave it out", in_quotes(path),
                      in_quotes(paths.front()),
                      part.space != merged.space ? "space differs" : "number of shards differs");
    }
    if (!part.complete)
      support::refuse("{} is an unfinished shard {}/{}; resume its search first", in_quotes(path),
                      part.shard.index, shards);
    if (const auto [other, is_new] = seen.emplace(part.shard.index, path); !is_new) {
      support::refuse("{} and {} are both shard {}/{}; leave one out", in_quotes(other->second),
                      in_quotes(path), part.shard.index, shards);
    }
    if (merged.level.empty()) merged.level = part.level;
    if (!merged.alice_exponent) merged.alice_exponent = part.alice_exponent;
    merged.candidates += part.candidates;
    primes_by_shard[part.shard.index] = part.primes;
  }
  for (const auto& [index, primes] : primes_by_shard)
    merged.primes.insert(merged.primes.end(), primes.begin(), primes.end());
  constexpr std::size_t most_named = 20;
  std::vector<std::string> missing;
  for (int index = 1; index <= shards && missing.size() < most_named; ++index) {
    if (!seen.contains(index))
      missing.push_back(index < shards ? fmt::format("{}/{}", index, shards)
                                       : fmt::format("{0}/{0} (or 0/{0})", shards));
  }
  if (!missing.empty()) {
    support::refuse("missing {} of {} shards: {}; run each with --shard and give its file too",
                    shards - seen.size(), shards, fmt::join(missing, ", "));
  }
  merged.tested = merged.candidates;
  merged.complete = true;
  return merged;
}

}  // namespace esidh::primes
