#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/set_output.hpp"
#include "core/numbers/integers.hpp"
#include "primes/default_degrees.hpp"
#include "primes/make_parameters.hpp"
#include "primes/shape.hpp"
#include "primes/space.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::cli {
namespace {

std::string read_name(const Arguments& arguments) {
  const std::string& name = arguments.value("--name");
  // JSON holds only UTF-8, so any other text would come back changed.
  if (!support::is_name(name) || !utf8::is_valid(name.begin(), name.end())) {
    support::fail_input(
        "--name cannot be {}; give up to {} bytes of UTF-8 text, with no tab or other control character",
        support::in_quotes(name), support::max_name_bytes);
  }
  return name;
}

mpz_class degree_of_level(const primes::Level& level, const mpz_class& p) {
  mpz_class degree = core::two_to(level.alice_exponent);
  if ((p + 1) % degree != 0) {
    support::fail_input(
        "--level {} gives Alice the degree 2^{}, which does not divide p+1 = {}; choose another level, or "
        "give --alice-degree",
        level.name, level.alice_exponent, core::cofactor_of(p).to_string());
  }
  return degree;
}

void warn_if_below(const primes::Level& level, const Parameters& set) {
  const int bits = core::bit_length(core::Factored{protocol::setting_of(set).parts(Role::bob)}.value());
  if (bits < level.space.bob_bits.low) {
    warn(
        fmt::format("Bob's degree has {} bits, and the level {} asks for {} or more; `esidh primes search "
                    "--level {}` finds primes that meet it",
                    bits, level.name, level.space.bob_bits.low, level.name));
  }
}

void make_set(const Arguments& arguments) {
  if (arguments.has("--out")) support::require_writable(arguments.value("--out"), arguments.has("--force"));
  const mpz_class p = primes::read_number(fmt::format("{}", fmt::join(arguments.values("EXPR"), " ")));
  std::optional<primes::Level> level;
  if (arguments.has("--level")) level = primes::level_named(arguments.value("--level"));
  primes::Wishes wishes;
  if (arguments.has("--name")) wishes.name = read_name(arguments);
  if (arguments.has("--alice-degree")) {
    wishes.alice_degree = primes::read_number(arguments.value("--alice-degree"));
  } else if (level) {
    wishes.alice_degree = degree_of_level(*level, p);
  }
  if (arguments.has("--bob-degree")) {
    wishes.bob_degree = primes::read_number(arguments.value("--bob-degree"));
  } else if (level && level->paper_set.empty() &&
             mpz_popcount(wishes.alice_degree.value().get_mpz_t()) == 1) {
    // The cofactors of such a level can be too long for the usual rule to tell them from Bob's parts.
    wishes.bob_degree = primes::odd_degree_reaching(p, level->space.bob_bits.low);
  }

  const Parameters set = primes::make_parameters(p, wishes);
  if (deliver(arguments, set.to_json())) print_record(arguments, describe(set));
  // A search gives both degrees or a level, and leaves parts unused on purpose.
  if (level) {
    warn_if_below(*level, set);
  } else if (!wishes.alice_degree || !wishes.bob_degree) {
    for (const std::string& line : primes::unused_parts(set)) warn(line);
  }
  if (std::ranges::count(Parameters::builtin_names(), support::lower_case(set.name())) > 0) {
    warn(fmt::format("a built-in set is named {0} too, and --params {0} means that one; give another --name",
                     set.name()));
  }
}

}  // namespace

Command params_make_command() {
  return {"make", "Derive the curve and both bases for a prime",
          with_output_options(
              {{"EXPR", "EXPR", "Such as 2^320*3^94*5^67*7-1", Option::Use::repeatable},
               {"--level", "LEVEL",
                "The degrees of a number of bits, or of p434, p503, p610 or p751, as in `primes search`"},
               {"--alice-degree", "EXPR",
                "A divisor of p+1 or p-1; default: the level's, or one that suits Bob's"},
               {"--bob-degree", "EXPR",
                "Likewise; default: the odd prime powers of p+1, or of p-1 for a B-SIDH prime"},
               {"--name", "NAME", "Default: p, the bit length, and a tag of the prime and the degrees"}}),
          make_set};
}

}  // namespace esidh::cli
