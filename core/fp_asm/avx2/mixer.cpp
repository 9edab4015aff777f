// The passes' instructions for four lanes of doubles. An FMA with a vector of small integers picks a layer's
// lanes and gives them their signs.

#include "core/fp_asm/avx2/mixer.hpp"

#include <xmmintrin.h>

#include <algorithm>
#include <bit>
#include <map>

#include "core/fp_asm/avx2/digits.hpp"

namespace esidh::fp_asm::avx2 {
namespace {

using lanes::Layer;
using lanes::Place;
using Xbyak::Operand;
using Xbyak::RegExp;
using Xbyak::Ymm;

class Mixer final : public lanes::Mixer {
 public:
  explicit Mixer(Xbyak::CodeGenerator& as) : lanes::Mixer(as, width) {}

  /// The subroutines need rounding to nearest, and no trap on an inexact result. Writing the control register
  /// is slow, and rarely needed.
  void enter(const RegExp& saved) override {
    as_.vstmxcsr(as_.dword[saved]);
    as_.mov(as_.eax, as_.dword[saved]);
    as_.and_(as_.eax, ~_MM_ROUND_MASK);
    as_.or_(as_.eax, _MM_MASK_INEXACT);
    as_.mov(as_.dword[saved + 4], as_.eax);
    set_control_if_changed(saved, saved + 4);
  }
  void leave(const RegExp& saved) override { set_control_if_changed(saved, saved); }

  /// A pass would wait for its loads, so its first vectors of factors stay in the registers that it leaves
  /// free.
  void start_pass(const std::vector<lanes::Mix>& mixes) override {
    clear(zero_);
    held_.clear();
    std::vector free{lanes::pass_registers + 2};
    for (int number = std::ranges::max(mixes, {}, &lanes::Mix::target).target + 1;
         number < lanes::pass_registers; ++number)
      free.push_back(number);
    for (const lanes::Mix& mix : mixes) {
      for (unsigned filled = 0; const Layer& layer : mix.layers) {
        const Constant factors = factors_of(layer);
        if (way_of(layer, filled) == Way::scaled && !free.empty() &&
            held_.try_emplace(factors, free.back()).second) {
          as_.vmovapd(Ymm(free.back()), constant(factors));
          free.pop_back();
        }
        filled |= layer.used();
      }
    }
  }

  void clear(const Ymm& vector) override { as_.vxorpd(vector, vector, vector); }

  void add(const Ymm& to, const Layer& layer, const RegExp& source, unsigned filled) override {
    const Way way = way_of(layer, filled);
    const auto add_from = [&](const Operand& digit) {
      const Ymm& before = filled == 0 ? zero_ : to;
      switch (way) {
        case Way::copy:
          if (digit != to) as_.vmovupd(to, digit);
          return;
        case Way::blend: return as_.vblendpd(to, before, digit, layer.used());
        case Way::add: return as_.vaddpd(to, before, digit);
        case Way::subtract: return as_.vsubpd(to, before, digit);
        case Way::alternate: return as_.vaddsubpd(to, before, digit);
        case Way::scaled: return add_scaled(to, layer, digit, filled);
      }
    };
    if (layer.is_straight() && layer.place.kind != Place::Kind::element)
      return with_source(layer, source, add_from);
    const Ymm& shuffled = way == Way::copy ? to : spare_;
    shuffle(shuffled, layer, source);
    add_from(shuffled);
  }

  void store_pair(const RegExp& to, const Ymm& vector, int pair) override {
    pair == 0 ? as_.vmovupd(as_.ptr[to], Xbyak::Xmm(vector.getIdx()))
              : as_.vextractf128(as_.ptr[to], vector, 1);
  }

 private:
  /// How a layer joins the vector, once its lanes are in their places.
  enum class Way { copy, blend, add, subtract, alternate, scaled };

  [[nodiscard]] Way way_of(const Layer& layer, unsigned filled) const {
    const unsigned added = layer.lanes_where([](int times) { return times == 1; });
    const unsigned subtracted = layer.lanes_where([](int times) { return times == -1; });
    if (added == all_lanes()) return filled == 0 ? Way::copy : Way::add;
    if (subtracted == all_lanes()) return Way::subtract;
    if (added == 0b1010 && subtracted == 0b0101) return Way::alternate;
    return added == layer.used() && (filled & added) == 0 ? Way::blend : Way::scaled;
  }

  static bool is_negated(const Layer& layer) { return layer.times.at(std::countr_zero(layer.used())) < 0; }

  /// Layers that differ only in their sign have the same factors.
  static Constant factors_of(const Layer& layer) {
    Constant factors{};
    std::ranges::transform(layer.times, factors.begin(), [&](int times) {
      return std::bit_cast<std::uint64_t>(static_cast<double>(is_negated(layer) ? -times : times));
    });
    return factors;
  }

  void set_control_if_changed(const RegExp& saved, const RegExp& wanted) {
    Xbyak::Label same;
    as_.mov(as_.eax, as_.dword[saved]);
    as_.cmp(as_.eax, as_.dword[saved + 4]);
    as_.je(same, Xbyak::CodeGenerator::T_SHORT);
    as_.vldmxcsr(as_.dword[wanted]);
    as_.L(same);
  }

  /// A broadcast from memory takes no shuffle at all, and one within the pairs of lanes is the next cheapest.
  void shuffle(const Ymm& to, const Layer& layer, const RegExp& source) {
    const int first = layer.first_source();
    if (layer.place.kind != Place::Kind::vector) {
      if (layer.reads_only([&](int lane, int from) { return from == (first & 2) + lane % 2; }))
        return as_.vbroadcastf128(to, as_.ptr[source + (first & 2) * sizeof(double)]);
      if (layer.reads_only([&](int /*lane*/, int from) { return from == first; }))
        return as_.vbroadcastsd(to, as_.ptr[source + first * sizeof(double)]);
    }
    std::uint8_t order = 0;
    for (int lane = 0; lane < width; ++lane) order |= layer.from.at(lane) << 2 * lane;
    with_source(layer, source, [&](const Operand& digit) {
      layer.stays_in_pairs() ? as_.vpermilpd(to, digit, layer.odd_sources() & all_lanes())
                             : as_.vpermpd(to, digit, order);
    });
  }

  void add_scaled(const Ymm& to, const Layer& layer, const Operand& digit, unsigned filled) {
    const auto scale = [&](const Ymm& one, const Operand& other) {
      if (filled == 0 && !is_negated(layer)) return as_.vmulpd(to, one, other);
      if (filled == 0) clear(to);
      is_negated(layer) ? as_.vfnmadd231pd(to, one, other) : as_.vfmadd231pd(to, one, other);
    };
    if (const auto held = held_.find(factors_of(layer)); held != held_.end())
      return scale(Ymm(held->second), digit);
    if (digit.isMEM()) as_.vmovupd(spare_, digit);
    scale(digit.isMEM() ? spare_ : Ymm(digit.getIdx()), constant(factors_of(layer)));
  }

  std::map<Constant, int> held_;  ///< These are the registers of the present pass's factors.
  const Ymm spare_{lanes::pass_registers};
  const Ymm zero_{lanes::pass_registers + 1};
};

}  // namespace

std::unique_ptr<lanes::Mixer> make_mixer(Xbyak::CodeGenerator& as) { return std::make_unique<Mixer>(as); }

}  // namespace esidh::fp_asm::avx2
