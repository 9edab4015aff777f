#include "primes/space.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "core/numbers/integers.hpp"
#include "core/torsion/parameter_set.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace esidh::primes {
namespace {

using core::bit_length;
using support::fail_input;

/// Walking this many cells takes a few minutes, and testing them years.
constexpr double max_cells = 2e9;

/// The runs of bit lengths that pass the filters on limbs and spare bits.
std::vector<Range> bit_ranges(const Space& space) {
  std::vector<Range> ranges;
  for (int bits = std::max(space.bits.low, 2); bits <= space.bits.high; ++bits) {
    const int limbs = (bits + 63) / 64;
    if (!space.limbs.has(limbs) || !space.spare_bits.has(64 * limbs - bits)) continue;
    if (ranges.empty() || ranges.back().high + 1 != bits) ranges.push_back({bits, bits});
    ranges.back().high = bits;
  }
  return ranges;
}

Range two_range(const Space& space) {
  return {std::max(space.two.low, 64 * space.gamma.low),
          std::min(space.two.high, 64 * space.gamma.high + 63)};
}

/// A cell takes at most about a second to test.
std::uint32_t cofactors_per_cell(int bits) { return bits <= 1536 ? 8192 : bits <= 4096 ? 256 : 16; }

class Walker {
 public:
  Walker(const Space& space, const std::function<bool(const Cell&)>& visit)
      : space_(space), visit_(visit), bits_(bit_ranges(space)), two_(two_range(space)) {
    if (bits_.empty() || two_.low > two_.high) return;
    // What the other filters leave for the bits of D.
    const int top = bits_.back().high;
    const int cofactor_bits = static_cast<int>(std::bit_width(space.max_f));
    degree_bits_ = {std::max({space.bob_bits.low, bits_.front().low - two_.high - cofactor_bits,
                              two_.low - space.balance}),
                    std::min({space.bob_bits.high, top + 1 - two_.low, two_.high + space.balance,
                              (top + space.balance) / 2 + 1})};
  }

  [[nodiscard]] Range degree_bits() const { return degree_bits_; }
  void walk() { choose_exponent(0, 1, {max_bits, 0}); }

 private:
  /// `parts` holds the least and the most bits of the powers chosen so far.
  bool choose_exponent(std::size_t index, const mpz_class& before, Range parts) {
    if (index == space_.ells.size()) return !degree_bits_.has(bit_length(before)) || choose_two(before);
    const int ell = space_.ells[index];
    int least_bits = index > 0 ? parts.high - space_.part_balance : 0;
    if (index + 1 == space_.ells.size())
      least_bits = std::max(least_bits, degree_bits_.low - bit_length(before));
    int& exponent = candidate_.exponents.at(index);
    exponent = std::max(static_cast<int>((least_bits - 2) / std::log2(ell)), 1);
    mpz_class power = core::PrimePower{ell, exponent}.value();
    for (mpz_class degree = before * power; bit_length(degree) <= degree_bits_.high;
         degree *= ell, power *= ell, ++exponent) {
      const int bits = bit_length(power);
      if (bits - parts.low > space_.part_balance) break;
      if (parts.high - bits > space_.part_balance) continue;
      if (!choose_exponent(index + 1, degree, {std::min(parts.low, bits), std::max(parts.high, bits)}))
        return false;
    }
    return true;
  }

  bool choose_two(const mpz_class& degree) {
    const int degree_bits = bit_length(degree);
    const int cofactor_bits = static_cast<int>(std::bit_width(space_.max_f));
    for (const Range& bits : bits_) {
      // p has these bit lengths if 2^(low - 1) < 2^a D f <= 2^high.
      const mpz_class below = (mpz_class(1) << (bits.low - 1)) / degree;
      const mpz_class up_to = (mpz_class(1) << bits.high) / degree;
      const int first =
          std::max({two_.low, bits.low - degree_bits - cofactor_bits, degree_bits - space_.balance});
      const int last = std::min({two_.high, bits.high + 1 - degree_bits, degree_bits + space_.balance});
      for (candidate_.two = first; candidate_.two <= last; ++candidate_.two) {
        if (!choose_cofactors(capped(below) + 1, capped(up_to), cofactors_per_cell(bits.high))) return false;
      }
    }
    return true;
  }

  /// n/2^a, or the largest cofactor if that is less.
  std::uint32_t capped(const mpz_class& n) {
    if (bit_length(n) - candidate_.two > 32) return space_.max_f;
    mpz_tdiv_q_2exp(shifted_.get_mpz_t(), n.get_mpz_t(), candidate_.two);
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(shifted_.get_ui(), space_.max_f));
  }

  bool choose_cofactors(std::uint32_t first, std::uint32_t last, std::uint32_t per_cell) {
    for (; first <= last; first += per_cell) {
      Cell cell{candidate_, std::min(first + per_cell - 1, last)};
      cell.first.cofactor = first;
      cell.candidates =
          static_cast<std::uint32_t>(coprime_up_to(cell.last_cofactor, 0) - coprime_up_to(first - 1, 0));
      if (cell.candidates > 0 && !visit_(cell)) return false;
    }
    return true;
  }

  /// The odd numbers from 1 to n that none of the primes from `index` on divides.
  [[nodiscard]] std::int64_t coprime_up_to(std::uint32_t n, std::size_t index) const {
    if (index == space_.ells.size() || n == 0) return (n + 1) / 2;
    return coprime_up_to(n, index + 1) - coprime_up_to(n / space_.ells[index], index + 1);
  }

  const Space& space_;
  const std::function<bool(const Cell&)>& visit_;
  std::vector<Range> bits_;
  Range two_;
  Range degree_bits_{1, 0};
  Candidate candidate_;
  mpz_class shifted_;
};

/// Roughly, from the volume of the exponents' simplex.
double estimated_cells(const Space& space, Range degree_bits) {
  const auto degrees_up_to = [&](double bits) {
    double count = 1;
    for (std::size_t i = 0; i < space.ells.size(); ++i) {
      const double span =
          i == 0 ? bits : std::min(bits / static_cast<double>(i + 1), 2.0 * space.part_balance + 1);
      count *= span / std::log2(space.ells[i]);
    }
    return count;
  };
  const double degrees =
      space.ells.empty() ? 1
                         : degrees_up_to(degree_bits.high) - degrees_up_to(std::max(degree_bits.low - 1, 0));
  const Range two = two_range(space);
  const double lengths = space.bits.high - space.bits.low + 1;
  const double twos =
      std::min({two.high - two.low + 1.0, 2.0 * space.balance + 1, lengths + std::log2(space.max_f)});
  const double blocks = std::min(twos, lengths) * space.max_f / cofactors_per_cell(space.bits.high);
  return degrees * (twos + blocks);
}

/// Below this, a cofactor could be as long as one of Bob's parts.
constexpr int least_level = 64;
/// A prime needs about this many bits beyond its degrees, for there to be a choice of primes. With them, the
/// degrees of each SIKE set give the limbs of its prime.
constexpr int level_slack = 12;
constexpr std::uint32_t level_cofactor = 15;
constexpr int greatest_level = core::max_prime_bits - level_slack;

/// The paper says "about equal" of the degrees and of Bob's parts. These margins hold its own four primes.
Space space_at(int alice_exponent, int bob_bits) {
  const int least = alice_exponent + bob_bits;
  return {.ells = {3, 5},
          .bits = {least, (least + level_slack + 63) / 64 * 64},
          .two = {.low = alice_exponent},
          .bob_bits = {bob_bits, bob_bits + level_bob_margin},
          .max_f = level_cofactor,
          .part_balance = 16};
}

Level level_of_bits(std::string_view digits, std::optional<int> alice_exponent) {
  int bits = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), bits);
  if (bits < least_level || bits > greatest_level) {
    fail_input("the level {} is out of range; give the bits of a prime, from {} to {}",
               support::in_quotes(digits), least_level, greatest_level);
  }
  const int half = (bits + 1) / 2;
  const int alice = alice_exponent.value_or(half);
  if (alice + half > greatest_level) {
    fail_input("the level {} leaves no room for Alice's degree 2^{} in {} bits; lower one of them", bits,
               alice, core::max_prime_bits);
  }
  Level level{std::to_string(bits), "", alice, space_at(alice, half)};
  level.space.widen_cofactor();
  return level;
}

}  // namespace

void Space::keep_to_exchanges(bool sizes_are_given) {
  two.low = 2;
  if (!ells.empty() && !sizes_are_given) balance = usual_balance;
  if (ells.size() > 1) part_balance = usual_part_balance();
}

int Space::usual_part_balance() const { return 48 / std::max(static_cast<int>(ells.size()), 3); }

void Space::widen_cofactor() {
  // Of b bits, about one candidate in b/5 is prime. Longer ones take so long to test that they get no more.
  const std::uint64_t wanted = 12 * static_cast<std::uint64_t>(std::min(bits.high, 1000));
  max_f = std::max(max_f, level_cofactor);
  for (std::uint64_t before = 0; 2 * max_f < max_cofactor; max_f = 2 * max_f + 1) {
    std::uint64_t candidates = 0;
    for_each_cell(*this, [&](const Cell& cell) { return (candidates += cell.candidates) < wanted; });
    if (candidates >= wanted || (candidates > 0 && candidates == before)) return;
    before = candidates;
  }
}

void Space::check() const {
  if (ells.size() > max_ells) fail_input("--ells has {} primes; give at most {}", ells.size(), max_ells);
  for (std::size_t i = 0; i < ells.size(); ++i) {
    if (ells[i] == 2) fail_input("--ells has 2, whose exponent is --two; give odd primes only");
    if (ells[i] > max_ell || mpz_probab_prime_p(mpz_class(ells[i]).get_mpz_t(), 25) == 0) {
      fail_input("--ells has {}, which is {}; give odd primes up to {}", ells[i],
                 ells[i] > max_ell ? "too large"
                 : ells[i] < 2     ? "not a prime"
                                   : "composite",
                 max_ell);
    }
    if (i > 0 && ells[i] <= ells[i - 1])
      fail_input("--ells has {} twice or out of order; give each prime once", ells[i]);
  }
  for (const Range& range : {bits, two, bob_bits, limbs, gamma, spare_bits}) {
    if (range.low > range.high)
      fail_input("the range {}..{} is empty; write the smaller end first", range.low, range.high);
  }
  if (max_f < 1 || max_f > max_cofactor)
    fail_input("--max-cofactor is {}; give 1 to {}", max_f, max_cofactor);
  if (bit_ranges(*this).empty())
    fail_input("the range of bit lengths is empty under --bits, --limbs and --spare-bits; widen one");
  const Range powers = two_range(*this);
  if (powers.low > powers.high)
    fail_input("the range of powers of 2 is empty under --two and --gamma; widen one");
  const std::function<bool(const Cell&)> none;
  const double cells = estimated_cells(*this, Walker(*this, none).degree_bits());
  if (cells > max_cells) {
    fail_input(
        "the space is too large, with about {:.0e} choices of exponents against a limit of {:.0e}; narrow "
        "--two or --bob-bits",
        cells, max_cells);
  }
}

std::vector<core::PrimePower> Space::odd_powers(const Candidate& candidate) const {
  std::vector<core::PrimePower> powers;
  powers.reserve(ells.size());
  for (std::size_t i = 0; i < ells.size(); ++i) powers.push_back({ells[i], candidate.exponents.at(i)});
  return powers;
}

mpz_class Space::odd_degree(const Candidate& candidate) const {
  return core::Factored{odd_powers(candidate)}.value();
}

mpz_class Space::value(const Candidate& candidate) const {
  return (odd_degree(candidate) * candidate.cofactor << candidate.two) - 1;
}

std::string Space::expression(const Candidate& candidate) const {
  core::Factored factored{odd_powers(candidate), candidate.cofactor};
  if (candidate.two > 0) factored.powers.insert(factored.powers.begin(), {2, candidate.two});
  return factored.to_string() + "-1";
}

void for_each_cell(const Space& space, const std::function<bool(const Cell&)>& visit) {
  Walker(space, visit).walk();
}

Level level_named(std::string_view name, std::optional<int> alice_exponent) {
  if (!name.empty() && name.find_first_not_of("0123456789") == std::string_view::npos)
    return level_of_bits(name, alice_exponent);
  constexpr std::array<std::array<const char*, 2>, 4> pairs{
      {{"p434", "p443"}, {"p503", "p508"}, {"p610", "p628"}, {"p751", "p765"}}};
  const std::string wanted = support::lower_case(name);
  const auto* const pair = std::find_if(
      pairs.begin(), pairs.end(), [&](const auto& each) { return wanted == each[0] || wanted == each[1]; });
  if (pair == pairs.end()) {
    fail_input("unknown level {}; give a number of bits such as 570, or choose from p434, p503, p610, p751",
               support::in_quotes(name));
  }
  const int alice = protocol::setting_of(Parameters::load((*pair)[0])).degrees[0][0].exponent;
  Level level{(*pair)[0], (*pair)[1], alice, space_at(alice, alice)};
  level.space.gamma.low = level.space.bits.high / 64 / 2;
  return level;
}

}  // namespace esidh::primes
