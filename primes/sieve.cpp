#include "primes/sieve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "core/numbers/integers.hpp"

namespace esidh::primes {
namespace {

/// A residue times a residue, or times a number below 2^30, is exact in a double.
constexpr int max_bound = 1 << 22;
constexpr double max_multiplier = 1 << 30;

/// Where one more sieving prime costs about as much as the Fermat tests that it saves.
int sieve_bound(const Space& space) {
  const double test_ns = 1000 + 80'000 * std::pow(space.bits.high / 768.0, 2.6);
  const double per_cell = std::clamp(space.max_f / 5.0, 1.0, 1000.0);
  return static_cast<int>(std::clamp(0.15 * test_ns * per_cell, 64.0, double{max_bound}));
}

/// Adding and subtracting 1.5 * 2^52 rounds to a whole number.
double reduced(double product, double modulus, double reciprocal) {
  constexpr double rounder = 0x1.8p52;
  return product - modulus * ((product * reciprocal + rounder) - rounder);
}

/// Nearly every block of residues strikes nothing, and collecting sign bits shows that in vector registers.
constexpr std::size_t scan_block = 64;
bool has_one_within(std::span<const double> residues, double limit) {
  std::uint64_t signs = 0;
  for (const double residue : residues)
    signs |= std::bit_cast<std::uint64_t>(std::abs(residue) - (limit + 1));
  return signs >> 63 != 0;
}

/// 1/base mod q, by Euclid's algorithm.
double inverse_of(std::int64_t base, std::int64_t q) {
  std::int64_t factor = 1;
  std::int64_t other = 0;
  for (std::int64_t rest = base % q, before = q; rest != 1;) {
    other = std::exchange(factor, other - before / rest * factor);
    before = std::exchange(rest, before % rest);
  }
  return static_cast<double>(factor);
}

}  // namespace

Sieve::Sieve(const Space& space) : space_(space), bases_{2} {
  bases_.insert(bases_.end(), space.ells.begin(), space.ells.end());
  inverses_.resize(bases_.size());
  exponents_.resize(bases_.size());
  for (const int q : core::primes_up_to(sieve_bound(space))) {
    if (std::count(bases_.begin(), bases_.end(), q) > 0) continue;
    moduli_.push_back(q);
    reciprocals_.push_back(1.0 / q);
    for (std::size_t i = 0; i < bases_.size(); ++i) inverses_[i].push_back(inverse_of(bases_[i], q));
  }
  targets_.assign(moduli_.size(), 1);
}

void Sieve::multiply(Residues& x, const Residues& by) const {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = reduced(x[i] * by[i], moduli_[i], reciprocals_[i]);
}

void Sieve::multiply(Residues& x, double by) const {
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = reduced(x[i] * by, moduli_[i], reciprocals_[i]);
}

void Sieve::move(std::size_t base, int exponent) {
  int steps = exponent - std::exchange(exponents_[base], exponent);
  while (steps < 0) {
    double by = 1;
    for (; steps < 0 && by * bases_[base] < max_multiplier; ++steps) by *= bases_[base];
    multiply(targets_, by);
  }
  const Residues* power = &inverses_[base];
  for (; steps > 0; steps /= 2) {
    if (steps % 2 == 1) multiply(targets_, *power);
    if (steps == 1) break;
    if (power != &power_) power_ = *power;
    power = &power_;
    multiply(power_, power_);
  }
}

void Sieve::strike(const Cell& cell) {
  move(0, cell.first.two);
  for (std::size_t i = 0; i < space_.ells.size(); ++i) move(i + 1, cell.first.exponents.at(i));
  const std::int64_t first = cell.first.cofactor;
  const double last = cell.last_cofactor;
  std::size_t i = 0;
  for (; i < moduli_.size() && moduli_[i] <= 2 * last + 2; ++i) {
    const auto q = static_cast<std::int64_t>(moduli_[i]);
    const std::int64_t offset = (static_cast<std::int64_t>(targets_[i]) - first) % q;
    for (auto at = static_cast<std::size_t>(offset < 0 ? offset + q : offset); at < struck_.size(); at += q)
      struck_[at] = 1;
  }
  // A larger q strikes only the cofactor that equals its residue, which lies between -q/2 and q/2.
  for (; i < moduli_.size(); i += scan_block) {
    const auto block = std::span(targets_).subspan(i, std::min(scan_block, moduli_.size() - i));
    if (!has_one_within(block, last)) continue;
    for (const double target : block) {
      if (target <= last && target >= static_cast<double>(first))
        struck_[static_cast<std::int64_t>(target) - first] = 1;
    }
  }
}

void Sieve::sift(const Cell& cell, std::vector<Candidate>& survivors) {
  struck_.assign(cell.last_cofactor - cell.first.cofactor + 1, 0);
  if (cell.first.two > 23 || space_.value(cell.first) > max_bound) strike(cell);
  Candidate candidate = cell.first;
  for (candidate.cofactor |= 1; candidate.cofactor <= cell.last_cofactor; candidate.cofactor += 2) {
    const auto divides = [&](int ell) { return candidate.cofactor % ell == 0; };
    if (struck_[candidate.cofactor - cell.first.cofactor] == 0 &&
        std::none_of(space_.ells.begin(), space_.ells.end(), divides)) {
      survivors.push_back(candidate);
    }
  }
}

}  // namespace esidh::primes
