#include "core/fp_asm/lanes/subroutines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace esidh::fp_asm::lanes {

namespace {

/// This many products of digits at a time hide the multiplier's latency.
constexpr int bare_round = 6;

}  // namespace

Subroutines::Subroutines(std::string name, Digits digits, Target target, Blocking blocking)
    : CodeGenerator(110 * digits.count * digits.count + 512 * target.width * digits.count + 8192,
                    Xbyak::DontSetProtectRWE),
      digits_(std::move(digits)),
      name_(std::move(name)),
      target_(target),
      blocking_(blocking) {}

std::string Subroutines::prefix() const { return fmt::format("esidh_{}_{}_digits_", name_, n_); }

std::shared_ptr<const Compiler> Subroutines::finished(const std::shared_ptr<Subroutines>& subroutines) {
  Subroutines& self = *subroutines;
  support::PerfMap names;
  const auto subroutine = [&](const char* name, auto body) -> const void* {
    self.align(64);
    const std::uint8_t* const start = self.getCurr();
    names.name(name, start);
    body();
    self.ret();
    return start;
  };
  self.emit_constants();
  if (self.blocking_.shares_sweeps) subroutine("full_sweeps", [&] { self.emit_full_sweeps(); });
  self.entries_ = {.wide_product = subroutine("wide_product", [&] { self.emit_product(false); }),
                   .product = subroutine("product", [&] { self.emit_product(true); }),
                   .lower = subroutine("lower", [&] { self.emit_lower(); }),
                   .empty_sums = self.empty_sums_.getAddress()};
  self.bare_products_ = self.getCurr<void (*)(std::size_t)>();
  subroutine("bare_products", [&] { self.emit_bare_products(); });
  if (!self.setProtectModeRE(/*throwException=*/false)) return nullptr;
  names.publish(self.prefix(), self.getCurr(), subroutines);
  return subroutines;
}

void Subroutines::emit_bare_products() {
  Xbyak::Label again;
  vzeroall();
  L(again);
  for (int i = 0; i < bare_round; ++i) bare_product(vector(2 * i), vector(2 * i + 1));
  dec(rdi);
  jg(again);
  vzeroupper();
}

void Subroutines::run_bare_products(std::size_t stages, int products) const {
  const int reductions = products == target_.width ? 2 : 1;
  bare_products_(stages * ((reductions + 1) * digit_products() + reductions * digits_.reduction_products()) /
                 bare_round);
}

void Subroutines::splat(std::uint64_t bits) {
  for (int lane = 0; lane < target_.width; ++lane) dq(bits);
}

Xbyak::Address Subroutines::digit_of(int column) const {
  return column < n_ ? at(rdi, blocking_.own_vectors + column) : at(r9, column - n_);
}

Xbyak::Ymm Subroutines::window(int place) const {
  return vector(2 * blocking_.group + place % blocking_.window);
}

/// Entered at t, this adds X[-t] Y[t + c] to each column c of a group, and goes on down to t = 0. X is at rax
/// and Y at rcx, and the window has the Y above Y[t].
void Subroutines::emit_full_sweeps() {
  for (int t = std::max(n_ - blocking_.group, 0); t >= 0; --t) {
    L(full_sweeps_[t]);
    vmovapd(multiplier(), at(rax, -t));
    vmovapd(window(t), at(rcx, t));
    for (int c = blocking_.group - 1; c >= 0; --c) {
      c < blocking_.window ? accumulate(c, multiplier(), window(t + c))
                           : accumulate(c, multiplier(), at(rcx, t + c));
    }
  }
}

/// Adds X_i Y_j to the columns i + j from `first` to `last`, for the i below `end` and the j from `least` on.
void Subroutines::accumulate_sweeps(int first, int last, const Xbyak::RegExp& x, int end,
                                    const Xbyak::RegExp& y, int least) {
  const int last_full = std::min(end - 1, first - least);
  // Y_j has the place j + phase in the window, as the full sweeps want it.
  const int phase = 2 * blocking_.window * n_ + last_full - first;
  int loaded = n_;
  const auto load_down_to = [&](int j, int top) {
    for (loaded = std::min(loaded, top + 1); loaded > j; --loaded)
      vmovapd(window(loaded - 1 + phase), at(y, loaded - 1));
  };
  for (int i = std::max(first - n_ + 1, 0); i < end && last - i >= least; ++i) {
    const int top = std::min(last - i, n_ - 1);
    const int bottom = std::max(first - i, least);
    const int top_in_window = std::min(top, bottom + blocking_.window - 1);
    if (blocking_.shares_sweeps && top - bottom + 1 == blocking_.group && i < last_full) {
      load_down_to(bottom + 1, top_in_window);
      lea(rax, at(x, last_full));
      lea(rcx, at(y, first - last_full));
      call(full_sweeps_[last_full - i]);
      i = last_full;
      loaded = first - i;
      continue;
    }
    vmovapd(multiplier(), at(x, i));
    load_down_to(bottom, top_in_window);
    for (int j = top; j >= bottom; --j) {
      j <= top_in_window ? accumulate(i + j, multiplier(), window(j + phase))
                         : accumulate(i + j, multiplier(), at(y, j));
    }
  }
}

void Subroutines::multiply_group(int first, int last, bool /*reduces*/) {
  load_sums(first, last);
  accumulate_sweeps(first, last, rsi, n_, rdx, 0);
}

/// The column after the group that starts at `first`.
int Subroutines::group_end(int first, bool reduces) const {
  const int columns = 2 * n_ - 1;
  if (const int groups = blocking_.even_groups; reduces && groups > 0)
    return ((first * groups + columns - 1) / columns + 1) * columns / groups;
  // A group no wider than the zero digits does not wait for its own quotient. That pays unless it gets
  // narrow.
  const int z = digits_.zero_digits;
  const bool narrows = reduces && z < blocking_.group && 2 * z > blocking_.group && 2 * z <= n_;
  return std::min(first + (narrows && first < n_ ? z : blocking_.group), columns);
}

/// Each group is reduced while its sums are in registers, and its carries overlap the next group's products.
void Subroutines::emit_product(bool reduces) {
  if (reduces) lea(r10, ptr[rip + reducer_]);
  for (int first = 0, last = 0; first < 2 * n_ - 1; first = last + 1) {
    last = group_end(first, reduces) - 1;
    group_start_ = first;
    multiply_group(first, last, reduces);
    reduces ? reduce_group(first, last) : store_sums(first, last);
  }
}

void Subroutines::reduce_group(int first, int last) {
  // A digit of the quotient reaches no column nearer than this. What it adds to its own is finish()'s job.
  const int reach = std::max(digits_.zero_digits, 1);
  accumulate_sweeps(first, last, rdi + blocking_.own_vectors * vector_bytes(), std::min(first, n_), r10,
                    reach);
  // With few zero digits, some digits of the quotient come from this very group.
  int finished = first;
  for (int i = first; i < n_ && i + reach <= last; ++i) {
    if (i >= finished) finish(std::exchange(finished, i + reach), i + reach - 1);
    for (int j = reach; j < n_ && i + j <= last; ++j) accumulate(i + j, low(i), constant(reducer_, j));
  }
  finish(finished, last);
}

}  // namespace esidh::fp_asm::lanes
