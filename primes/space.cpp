#include "primes/space.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/numbers/integers.hpp"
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

}  // namespace

void Space::keep_to_exchanges(bool sizes_are_given) {
  two.low = 2;
  if (!ells.empty() && !sizes_are_given) balance = 32;
  if (ells.size() > 1) part_balance = usual_part_balance();
}

int Space::usual_part_balance() const { return 48 / std::max(static_cast<int>(ells.size()), 3); }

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

Level level_named(std::string_view name) {
  constexpr std::array<std::array<const char*, 2>, 4> pairs{
      {{"p434", "p443"}, {"p503", "p508"}, {"p610", "p628"}, {"p751", "p765"}}};
  const std::string wanted = support::lower_case(name);
  const auto* const pair = std::find_if(
      pairs.begin(), pairs.end(), [&](const auto& each) { return wanted == each[0] || wanted == each[1]; });
  if (pair == pairs.end())
    fail_input("unknown level {}; choose from p434, p503, p610, p751", support::in_quotes(name));

  const protocol::Setting sidh = protocol::setting_of(Parameters::load((*pair)[0]));
  const int alice = sidh.degrees[0][0].exponent;
  const int limbs = (bit_length(sidh.prime) + 63) / 64;
  Level level{(*pair)[0], (*pair)[1], alice, {}};
  // The paper says "about equal" of the degrees and of Bob's parts. These margins hold its own four primes.
  level.space.ells = {3, 5};
  level.space.bits = {2 * alice, 64 * limbs};
  level.space.two.low = alice;
  level.space.bob_bits = {alice, alice + 8};
  level.space.max_f = 15;
  level.space.gamma.low = limbs / 2;
  level.space.part_balance = 16;
  return level;
}

}  // namespace esidh::primes
