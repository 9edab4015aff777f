#include "core/torsion/logarithm.hpp"

namespace esidh::core {
namespace {

/// Rows of this length make a table of about 2 MB at 751 bits; longer ones save little.
constexpr int max_radix = 256;

int small_value(PrimePower power) { return static_cast<int>(power.value().get_si()); }

Fp2 find_generator(const UnitCircle& circle, PrimePower order) {
  const Field& field = circle.field();
  const Factored cofactor = cofactor_of(field.prime(), order.value());
  for (int n = 0;; ++n) {
    Fp2 z = fp2_var(field, {n, 1});
    UnitCircle::onto_var({&z, 1});
    z = circle.raised_var(z, cofactor);
    if (!circle.raised_var(z, {{{order.ell, order.exponent - 1}}}).equals_var(one(field))) return z;
  }
}

}  // namespace

struct Logarithm::Search {
  std::vector<Limb> work;
  std::vector<Limb> factors;
  std::vector<std::vector<int>> digits;  ///< Each element has those of the windows so far.
  std::vector<bool> is_power;  ///< An element that is no power of the generator goes along with the digits 0.
  std::size_t splits = 0;
  Counts counts{};
};

int Logarithm::width_for(PrimePower order) {
  int width = 1;
  for (int radix = order.ell; radix <= max_radix / order.ell && width < order.exponent; radix *= order.ell)
    ++width;
  return width;
}

Logarithm::Logarithm(const UnitCircle& circle, PrimePower order, std::vector<int> strategy)
    : circle_(circle),
      window_{order.ell, width_for(order)},
      windows_(windows_for(order)),
      radix_(small_value(window_)),
      padding_(small_value({order.ell, windows_ * window_.exponent - order.exponent})),
      size_(circle.field().fp2_limbs()),
      strategy_(std::move(strategy)),
      generator_(find_generator(circle, order)),
      table_(size_ * windows_ * radix_),
      leaf_values_(size_ * radix_) {
  Fp2 stride = conjugate(generator_);
  for (int row = 0; row < windows_; ++row) {
    Fp2 power = one(circle.field());
    for (int digit = 0; digit < radix_; digit += row == 0 ? padding_ : 1) {
      circle.form().to_table(&table_[(row * radix_ + digit) * size_], power.data());
      if (row == windows_ - 1) {
        conjugate(power).store(&leaf_values_[digit * size_]);
        leaves_.emplace_back(*power.data(), digit);
      }
      power = power * stride;
    }
    stride = power;
  }
  std::sort(leaves_.begin(), leaves_.end());
}

std::optional<int> Logarithm::digit_of_var(const Limb* leaf) const {
  std::array<Limb, std::size_t{2} * max_limbs> wanted;
  circle_.form().load(wanted.data(), leaf);
  for (auto at = std::lower_bound(leaves_.begin(), leaves_.end(), std::pair{wanted[0], 0});
       at != leaves_.end() && at->first == wanted[0]; ++at) {
    if (std::equal(wanted.data(), wanted.data() + size_, &leaf_values_[at->second * size_]))
      return at->second;
  }
  return std::nullopt;
}

/// The elements have been raised to radix^height, and lack the windows found so far. The memory behind them
/// is free.
void Logarithm::solve_var(Search& search, std::span<Limb> zs, int height, int leaves) const {
  const WorkingForm& form = circle_.form();
  while (leaves > 1) {
    const int rest = strategy_[search.splits++];
    const int first = static_cast<int>(search.digits[0].size());
    const std::span raised(zs.data() + zs.size(), zs.size());
    std::ranges::copy(zs, raised.begin());
    circle_.raise(raised, {window_.ell, window_.exponent * rest}, search.work.data());
    solve_var(search, raised, height + rest, leaves - rest);
    for (int window = first; window < first + leaves - rest; ++window) {
      for (std::size_t i = 0; i < search.digits.size(); ++i)
        form.from_table(&search.factors[form.limbs(i)], entry(height + window, search.digits[i][window]));
      circle_.multiply(zs, search.factors.data(), search.work.data());
    }
    search.counts.powers += window_.exponent * rest;
    search.counts.products += leaves - rest;
    leaves = rest;
  }
  for (std::size_t i = 0; i < search.digits.size(); ++i) {
    const std::optional<int> digit = digit_of_var(&zs[form.limbs(i)]);
    if (!digit || (search.digits[i].empty() && *digit % padding_ != 0)) search.is_power[i] = false;
    search.digits[i].push_back(search.is_power[i] ? digit.value_or(0) : 0);
  }
}

std::vector<std::optional<mpz_class>> Logarithm::of_var(std::span<const Fp2> zs, Counts* counts) const {
  const WorkingForm& form = circle_.form();
  const std::size_t limbs = form.limbs(zs.size());
  Search search{std::vector<Limb>(zs.size() * circle_.work_limbs()), std::vector<Limb>(limbs),
                std::vector<std::vector<int>>(zs.size()), std::vector<bool>(zs.size(), true)};
  std::vector<Limb> stack(limbs * windows_);
  for (std::size_t i = 0; i < zs.size(); ++i) form.store(&stack[form.limbs(i)], zs[i].data());
  solve_var(search, std::span(stack).first(limbs), 0, windows_);
  if (counts != nullptr) *counts = search.counts;
  std::vector<std::optional<mpz_class>> logarithms(zs.size());
  for (std::size_t i = 0; i < zs.size(); ++i) {
    mpz_class padded = 0;
    for (int window = windows_ - 1; window >= 0; --window)
      padded = padded * radix_ + search.digits[i][window];
    if (search.is_power[i]) logarithms[i] = padded / padding_;
  }
  return logarithms;
}

}  // namespace esidh::core
