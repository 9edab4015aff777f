#include "core/fp_asm/lanes/layers.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>

namespace esidh::fp_asm::lanes {
namespace {

/// A term, and the lane whose sum has it.
struct Wanted {
  Term term;
  int lane;

  [[nodiscard]] bool is_straight() const { return term.lane == Layer::straight_lane(term.place, lane); }
};

/// Makes a layer of terms of one place, at most one for each lane, and takes them out of those terms.
Layer take_layer(std::span<Wanted> terms) {
  unsigned waiting = 0;
  unsigned straight = 0;
  bool has_more = false;  // Whether the place needs another layer anyway.
  for (const Wanted& each : terms) {
    has_more = has_more || (each.term.times != 0 && (waiting >> each.lane & 1) != 0);
    if (each.term.times != 0) waiting |= 1U << each.lane;
    if (each.term.times != 0 && each.is_straight()) straight |= 1U << each.lane;
  }
  const Term first = terms.front().term;
  const auto fits = [&](const Wanted& each) {
    if (straight == waiting) return each.is_straight();
    return first.place.kind != Place::Kind::element || each.term.lane == first.lane;
  };
  Layer layer{first.place};
  for (Wanted& each : terms) {
    if (each.term.times == 0 || layer.times.at(each.lane) != 0 || !fits(each)) continue;
    layer.from.at(each.lane) = static_cast<std::int8_t>(each.term.lane);
    // A double that is taken in two halves can spare both layers their masks.
    const int times = has_more && std::abs(each.term.times) == 2 ? each.term.times / 2 : each.term.times;
    layer.times.at(each.lane) = static_cast<std::int8_t>(times);
    each.term.times -= times;
  }
  return layer;
}

}  // namespace

Sum plus(Sum a, const Sum& b, int times) {
  for (const Term& term : b) {
    const auto same = std::ranges::find_if(
        a, [&](const Term& own) { return own.place == term.place && own.lane == term.lane; });
    if (same == a.end()) {
      a.push_back({term.place, term.lane, times * term.times});
    } else if ((same->times += times * term.times) == 0) {
      a.erase(same);
    }
  }
  return a;
}

std::uint8_t Layer::odd_sources() const {
  unsigned bits = 0;
  for (int lane = 0; lane < most_lanes; ++lane) bits |= (from.at(lane) & 1U) << lane;
  return static_cast<std::uint8_t>(bits);
}

int Layer::first_source() const { return from.at(std::countr_zero(used())); }

std::vector<Layer> layers_of(std::span<const Sum> lanes) {
  std::vector<Wanted> all;
  all.reserve(4 * lanes.size());
  for (int lane = 0; lane < std::ssize(lanes); ++lane) {
    for (const Term& term : lanes[lane]) all.push_back({term, lane});
  }
  std::ranges::sort(
      all, {}, [](const Wanted& each) { return std::tuple{each.term.place, each.term.lane, each.lane}; });
  std::vector<Layer> layers;
  layers.reserve(all.size());
  for (auto first = all.begin(); first != all.end(); ++first) {
    const auto is_elsewhere = [&](const Wanted& each) { return each.term.place != first->term.place; };
    while (first->term.times != 0)
      layers.push_back(take_layer({first, std::find_if(first, all.end(), is_elsewhere)}));
  }
  // A layer that fills empty lanes costs only its shuffle, and a straight one can be added from memory.
  std::ranges::stable_sort(layers, {}, [](const Layer& layer) {
    return std::pair{layer.lanes_where([](int times) { return times < 0; }) != 0, layer.is_straight()};
  });
  return layers;
}

}  // namespace esidh::fp_asm::lanes
