#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/prime_list.hpp"
#include "cli/record.hpp"
#include "core/torsion/parameter_set.hpp"
#include "primes/proof.hpp"
#include "primes/search_file.hpp"
#include "primes/shape.hpp"
#include "support/errors.hpp"

namespace esidh::cli {
namespace {

void check(const Arguments& arguments) {
  const mpz_class n = primes::read_number(fmt::format("{}", fmt::join(arguments.values("EXPR"), " ")));
  const primes::WordShape shape(n);
  const primes::Verdict verdict = primes::prove(n);
  const bool composite = verdict.kind == primes::Verdict::Kind::composite;
  Record record{{"prime", core::prime_expression(n)},
                {"is_prime", !composite},
                {"proved", verdict.kind != primes::Verdict::Kind::probable_prime},
                {"reason", verdict.reason},
                {"bits", shape.bits},
                {"limbs", shape.limbs},
                {"gamma", shape.gamma},
                {"spare_bits", shape.spare_bits},
                {"limb_products", shape.limb_products},
                {"two", shape.two},
                {"odd_bits", core::bit_length((n + 1) >> shape.two)}};
  for (const auto& [key, neighbour] :
       {std::pair{"plus_one", mpz_class(n + 1)}, {"minus_one", std::max<mpz_class>(n - 1, 1)}}) {
    const core::Factored smooth{core::factor_smooth(neighbour).powers};
    record.push_back({fmt::format("smooth_{}", key), smooth.to_string()});
    record.push_back({fmt::format("smooth_{}_bits", key), core::bit_length(smooth.value())});
  }
  if (!composite) return print_record(arguments, record);
  const std::vector<std::string> nearest = primes::nearest_primes(n);
  record.push_back({"nearest", nearest});
  print_record(arguments, record);
  support::refuse("the number is composite, since {}; {}", verdict.reason,
                  nearest.empty() ? "`esidh primes search` finds primes of its form"
                                  : "the nearest prime of its form is " + nearest.front());
}

void merge(const Arguments& arguments) {
  const auto path_of = [&](const std::string& option) {
    return arguments.has(option) ? arguments.value(option) : "";
  };
  PrimeList list(arguments, path_of("--out"), path_of("--checkpoint"));
  list.present(primes::merge_search_files(arguments.values("FILE")));
}

}  // namespace

Command primes_command() {
  return {.name = "primes",
          .summary = "Search for primes, prove one, or join the shards of a search",
          .subcommands = {
              primes_search_command(),
              {"check",
               "Prove or refute a number, and explain its shape",
               {{"EXPR", "EXPR", "Such as 2^320*3^94*5^67*7-1", Option::Use::repeatable}},
               check},
              {"merge", "Join the result files of a search's shards",
               PrimeList::with_options({{"FILE", "FILE...", "One for each shard", Option::Use::repeatable}}),
               merge}}};
}

}  // namespace esidh::cli
