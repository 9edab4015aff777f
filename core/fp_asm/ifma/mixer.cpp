// The passes' instructions for lanes of integer digits. Masks pick a layer's lanes, and a term is added as
// often as its factor says. So no partial sum exceeds the bound of the whole.

#include "core/fp_asm/ifma/mixer.hpp"

#include <algorithm>
#include <utility>

#include "core/fp_asm/ifma/digits.hpp"

namespace esidh::fp_asm::ifma {
namespace {

using lanes::Layer;
using lanes::Mix;
using lanes::Place;
using Xbyak::Operand;
using Xbyak::RegExp;
using Xbyak::Ymm;

// The first masks and orders of lanes that a pass needs stay in registers. Each digit loads the others.
constexpr int held_masks = 6;
constexpr int first_carry = 16;
constexpr int first_order = first_carry + lanes::factors_of_pass;
// Xbyak 6 encodes vpermq on 256 bits as vpermd, unless a register is above 15. So all orders lie there.
constexpr int held_orders = 31 - first_order;

class Mixer final : public lanes::Mixer {
 public:
  Mixer(Xbyak::CodeGenerator& as, int width, int radix, std::array<std::ptrdiff_t, 2> lifts)
      : lanes::Mixer(as, width), radix_(radix), lifts_(lifts) {}

  void start_pass(const std::vector<Mix>& mixes) override {
    masks_.clear();
    orders_.clear();
    clear(zero_);
    if (radix_ < multiplier_bits && std::ranges::any_of(mixes, &Mix::parts))
      as_.vpbroadcastq(digit_mask_, constant({(Limb{1} << radix_) - 1}));
    for (const Mix& mix : mixes) {
      if (mix.parts > 0) clear(carry_of(mix));
      for (const Layer& layer : mix.layers) {
        for_each_addition(layer, [&](unsigned lanes, bool /*subtracts*/) { hold_mask(lanes); });
        if (way_of(layer) == Way::anywhere) hold_order(order_of(layer));
      }
    }
  }

  void clear(const Ymm& vector) override { as_.vpxorq(vector, vector, vector); }

  void add(const Ymm& to, const Layer& layer, const RegExp& source, unsigned filled) override {
    const auto target = [&](unsigned lanes) {
      const Ymm masked = lanes == all_lanes() ? to : to | mask(lanes);
      return std::exchange(filled, filled | lanes) == 0 && lanes != all_lanes() ? masked | as_.T_z : masked;
    };
    if ((filled & layer.used()) == 0 &&
        layer.lanes_where([](int times) { return times == 1; }) == layer.used())
      return shuffle(target(layer.used()), layer, source);
    const auto add_from = [&](const Operand& digit) {
      for_each_addition(layer, [&](unsigned lanes, bool subtracts) {
        const Ymm& before = filled == 0 ? zero_ : to;
        subtracts ? as_.vpsubq(target(lanes), before, digit) : as_.vpaddq(target(lanes), before, digit);
      });
    };
    if (way_of(layer) == Way::straight) return with_source(layer, source, add_from);
    shuffle(spare_, layer, source);
    add_from(spare_);
  }

  /// What is carried out of a digit may also stay in it, above the bits that a multiplication reads.
  void make_factor(const Mix& mix, const RegExp& in_row) override {
    const Ymm digit = vector(mix.target);
    as_.vpaddq(digit, digit, as_.ptr[as_.r12 + lifts_.at(mix.parts - 1) + in_row]);
    as_.vpaddq(digit, digit, carry_of(mix));
    as_.vpsraq(carry_of(mix), digit, radix_);
    if (radix_ < multiplier_bits) as_.vpandq(digit, digit, digit_mask_);
  }

  void store_pair(const RegExp& to, const Ymm& vector, int pair) override {
    pair == 0 ? as_.vmovdqu64(as_.ptr[to], Xbyak::Xmm(vector.getIdx()))
              : as_.vextracti64x2(as_.ptr[to], vector, pair);
  }

 private:
  /// How a layer's lanes get to their places, from the cheapest way on.
  enum class Way { straight, one_pair, one_lane, in_pairs, anywhere };

  static Way way_of(const Layer& layer) {
    if (layer.is_straight() && layer.place.kind != Place::Kind::element) return Way::straight;
    const int first = layer.first_source();
    if (layer.place.kind != Place::Kind::vector) {
      if (layer.reads_only([&](int lane, int from) { return from == (first & ~1) + lane % 2; }))
        return Way::one_pair;
      if (layer.reads_only([&](int /*lane*/, int from) { return from == first; })) return Way::one_lane;
    }
    return layer.stays_in_pairs() ? Way::in_pairs : Way::anywhere;
  }

  static Constant order_of(const Layer& layer) {
    Constant order{};
    std::ranges::copy(layer.from, order.begin());
    return order;
  }

  /// Calls `use` with the lanes of each addition and subtraction that the layer takes.
  template <class Use>
  static void for_each_addition(const Layer& layer, Use use) {
    for (const int sign : {1, -1}) {
      for (int least = 1;; ++least) {
        const unsigned lanes = layer.lanes_where([&](int times) { return sign * times >= least; });
        if (lanes == 0) break;
        use(lanes, sign < 0);
      }
    }
  }

  [[nodiscard]] Ymm carry_of(const Mix& mix) const {
    return vector(first_carry + mix.stores.at(0).index % lanes::factors_of_pass);
  }

  void hold_mask(unsigned lanes) {
    if (lanes == all_lanes() || masks_.size() == held_masks || std::ranges::count(masks_, lanes) > 0) return;
    masks_.push_back(lanes);
    as_.kmovw(Xbyak::Opmask(static_cast<int>(masks_.size())), constant({lanes}));
  }

  Xbyak::Opmask mask(unsigned lanes) {
    const auto held = std::ranges::find(masks_, lanes);
    const Xbyak::Opmask result(1 + static_cast<int>(held - masks_.begin()));
    if (held == masks_.end()) as_.kmovw(result, constant({lanes}));
    return result;
  }

  void hold_order(const Constant& order) {
    if (orders_.size() == held_orders || std::ranges::count(orders_, order) > 0) return;
    as_.vmovdqa64(vector(first_order + static_cast<int>(orders_.size())), constant(order));
    orders_.push_back(order);
  }

  Ymm order_register(const Constant& order) {
    if (const auto held = std::ranges::find(orders_, order); held != orders_.end())
      return vector(first_order + static_cast<int>(held - orders_.begin()));
    as_.vmovdqa64(passing_order_, constant(order));
    return passing_order_;
  }

  void shuffle(const Ymm& to, const Layer& layer, const RegExp& source) {
    const Way way = way_of(layer);
    const int first = layer.first_source();
    if (way == Way::one_pair) return as_.vbroadcasti64x2(to, as_.ptr[source + (first & ~1) * sizeof(Limb)]);
    if (way == Way::one_lane) return as_.vpbroadcastq(to, as_.ptr[source + first * sizeof(Limb)]);
    with_source(layer, source, [&](const Operand& digit) {
      if (way == Way::straight) return as_.vmovdqu64(to, digit);
      if (way == Way::in_pairs) return as_.vpermilpd(to, digit, layer.odd_sources() & all_lanes());
      as_.vpermq(to, order_register(order_of(layer)), digit);
    });
  }

  int radix_;
  std::array<std::ptrdiff_t, 2> lifts_;
  std::vector<unsigned> masks_;
  std::vector<Constant> orders_;
  const Ymm spare_ = vector(lanes::pass_registers);
  const Ymm zero_ = vector(lanes::pass_registers + 1);
  const Ymm digit_mask_ = vector(lanes::pass_registers + 2);
  const Ymm passing_order_ = vector(first_order + held_orders);
};

}  // namespace

std::unique_ptr<lanes::Mixer> make_mixer(Xbyak::CodeGenerator& as, int width, int radix,
                                         std::array<std::ptrdiff_t, 2> lifts) {
  return std::make_unique<Mixer>(as, width, radix, lifts);
}

}  // namespace esidh::fp_asm::ifma
