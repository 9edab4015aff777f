#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/prime_list.hpp"
#include "cli/values.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

using primes::Space;

/// "N", "A..B" or, where `at_least`, "N" for N and above.
void read_range(const Arguments& arguments, const std::string& option, primes::Range& range,
                bool at_least = false) {
  if (!arguments.has(option)) return;
  const std::string& text = arguments.value(option);
  const std::size_t dots = text.find("..");
  const auto end = [&](const std::string& digits) {
    return static_cast<int>(parse_integer(option, support::trimmed(digits), 0, primes::max_bits));
  };
  range.low = end(text.substr(0, dots));
  range.high = dots != std::string::npos ? end(text.substr(dots + 2))
               : at_least                ? primes::max_bits
                                         : range.low;
  if (range.low > range.high)
    support::fail_input("{} has the empty range {}; write {}..{}", option, text, range.high, range.low);
}

Space read_space(const Arguments& arguments) {
  const std::optional<int> alice_exponent = read_alice_exponent(arguments);
  Space space;
  if (arguments.has("--level")) {
    space = primes::level_named(arguments.value("--level"), alice_exponent).space;
  } else if (!arguments.has("--bits") && !arguments.has("--limbs")) {
    support::fail_input("the search has no size; give --bits, --limbs or --level");
  }
  if (arguments.has("--ells")) {
    space.ells.clear();
    for (const std::string& item : parse_list("--ells", arguments.value("--ells"))) {
      if (item != "none")
        space.ells.push_back(static_cast<int>(parse_integer("--ells", item, 0, primes::max_ell)));
    }
    std::sort(space.ells.begin(), space.ells.end());
    if (arguments.has("--level")) space.part_balance = space.usual_part_balance();
  }
  if (!arguments.has("--all") && !arguments.has("--level"))
    space.keep_to_exchanges(arguments.has("--two") || arguments.has("--bob-bits"));
  read_range(arguments, "--bits", space.bits);
  read_range(arguments, "--two", space.two);
  read_range(arguments, "--bob-bits", space.bob_bits);
  read_range(arguments, "--limbs", space.limbs);
  read_range(arguments, "--gamma", space.gamma, true);
  read_range(arguments, "--spare-bits", space.spare_bits, true);
  space.bits.high = std::min(space.bits.high, 64 * space.limbs.high);
  const auto read = [&](const std::string& option, auto& value, std::uint64_t min, std::uint64_t max) {
    if (arguments.has(option))
      value = static_cast<std::remove_reference_t<decltype(value)>>(
          parse_integer(option, arguments.value(option), min, max));
  };
  read("--max-cofactor", space.max_f, 1, primes::max_cofactor);
  read("--balance", space.balance, 0, primes::max_bits);
  read("--part-balance", space.part_balance, 0, primes::max_bits);
  if (alice_exponent) {
    if (const int most = std::min(space.two.high, space.bits.high); *alice_exponent > most) {
      support::fail_input(
          "--alice-degree is 2^{}, and this search has no a above {}; lower it, or widen --two or --bits",
          *alice_exponent, most);
    }
    space.two.low = std::max(space.two.low, *alice_exponent);
  }
  space.check();
  return space;
}

/// A launcher's processes may just as well sweep other parameters, and a printed list does not show that it
/// is only a part. So a launcher chooses the shard only if the name of the result's file will show it.
std::optional<primes::Launch> launch_to_follow(const Arguments& arguments) {
  if (arguments.has("--shard") || !arguments.has("--out") || support::is_stream(arguments.value("--out")))
    return std::nullopt;
  return primes::launch_in_environment();
}

/// The file of --out or --checkpoint, which has the shard in its name if a launcher chose that.
std::string path_of(const Arguments& arguments, const std::string& option,
                    const std::optional<primes::Launch>& launch) {
  if (!arguments.has(option)) return "";
  const std::string& path = arguments.value(option);
  return launch && !support::is_stream(path) ? primes::with_shard_in_name(path, launch->shard) : path;
}

void run_primes_search(const Arguments& arguments) {
  primes::Search search{read_space(arguments)};
  const auto launch = launch_to_follow(arguments);
  if (arguments.has("--shard")) search.shard = primes::parse_shard(arguments.value("--shard"));
  if (launch) search.shard = launch->shard;
  PrimeList list(arguments, path_of(arguments, "--out", launch), path_of(arguments, "--checkpoint", launch));
  if (launch) {
    warn(fmt::format(
        "searching shard {}/{}, as this is {}; --shard chooses another, and --shard 1/1 the whole space",
        search.shard.index, search.shard.count, launch->reason));
  }
  list.present(std::move(search));
}

}  // namespace

Command primes_search_command() {
  return {
      "search", "Find and rank the primes 2^a*D*f-1 of a space",
      PrimeList::with_options(
          {{"--ells", "LIST", "Up to eight odd primes that D is made of; default: none, or 3,5 with --level"},
           {"--bits", "RANGE", "The bit length of p, up to 16384"},
           {"--two", "RANGE", "a"},
           {"--bob-bits", "RANGE", "The bit length of D"},
           {"--max-cofactor", "F",
            "f is odd, coprime to D and at most F; default: 1, or 15 and up with --level"},
           {"--limbs", "RANGE", "The 64-bit limbs of p"},
           {"--gamma", "RANGE", "The zero limbs of p+1; a single number means at least that"},
           {"--spare-bits", "RANGE", "The unused bits of p's top limb; a single number means at least that"},
           {"--balance", "N",
            "a and the bits of D differ by at most N; default: 32, unless --two or --bob-bits is given"},
           {"--part-balance", "N",
            "The bits of D's prime powers differ by at most N; default: 16, or 48/n for n > 3 primes"},
           {"--shard", "I/N", "Search part I of N; default: all, or with --out what mpirun or Slurm says"}}),
      run_primes_search};
}

}  // namespace esidh::cli
