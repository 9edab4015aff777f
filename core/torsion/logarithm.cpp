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
    Fp2 z = circle.raised_var(UnitCircle::onto_var(fp2_var(field, {n, 1})), cofactor);
    if (!circle.raised_var(z, {{{order.ell, order.exponent - 1}}}).equals_var(one(field))) return z;
  }
}

}  // namespace

struct Logarithm::Search {
  std::vector<Limb> work;
  std::vector<int> digits{};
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
      table_(size_ * windows_ * radix_) {
  Fp2 stride = conjugate(generator_);
  for (int row = 0; row < windows_; ++row) {
    Fp2 power = one(circle.field());
    for (int digit = 0; digit < radix_; digit += row == 0 ? padding_ : 1) {
      power.store(&table_[(row * radix_ + digit) * size_]);
      if (row == windows_ - 1) leaves_.emplace_back(power.data()[0], digit);
      power = power * stride;
    }
    stride = power;
  }
  std::sort(leaves_.begin(), leaves_.end());
}

std::optional<int> Logarithm::digit_of_var(const Limb* leaf) const {
  const Fp2 wanted = conjugate(Fp2(circle_.field(), leaf));
  for (auto at = std::lower_bound(leaves_.begin(), leaves_.end(), std::pair{wanted.data()[0], 0});
       at != leaves_.end() && at->first == wanted.data()[0]; ++at) {
    if (std::equal(wanted.data(), wanted.data() + size_, entry(windows_ - 1, at->second))) return at->second;
  }
  return std::nullopt;
}

/// z has been raised to radix^height, and lacks the windows found so far. The memory behind it is free.
bool Logarithm::solve_var(Search& search, Limb* z, int height, int leaves) const {
  while (leaves > 1) {
    const int rest = strategy_[search.splits++];
    const int first = static_cast<int>(search.digits.size());
    std::copy_n(z, size_, z + size_);
    circle_.raise(z + size_, {window_.ell, window_.exponent * rest}, search.work.data());
    if (!solve_var(search, z + size_, height + rest, leaves - rest)) return false;
    for (int window = first; window < first + leaves - rest; ++window)
      circle_.multiply(z, entry(height + window, search.digits[window]), search.work.data());
    search.counts.powers += window_.exponent * rest;
    search.counts.products += leaves - rest;
    leaves = rest;
  }
  const std::optional<int> digit = digit_of_var(z);
  if (!digit || (search.digits.empty() && *digit % padding_ != 0)) return false;
  search.digits.push_back(*digit);
  return true;
}

std::optional<mpz_class> Logarithm::of_var(const Fp2& z, Counts* counts) const {
  Search search{std::vector<Limb>(circle_.work_limbs())};
  std::vector<Limb> stack(size_ * windows_);
  z.store(stack.data());
  if (!solve_var(search, stack.data(), 0, windows_)) return std::nullopt;
  if (counts != nullptr) *counts = search.counts;
  mpz_class padded = 0;
  for (int window = windows_ - 1; window >= 0; --window) padded = padded * radix_ + search.digits[window];
  return padded / padding_;
}

}  // namespace esidh::core
