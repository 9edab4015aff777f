#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "core/fp_asm/lanes/digits.hpp"

// Sums are never stored: whatever reads one adds up its terms. This file turns the sums that the lanes of a
// vector should hold into operations on whole vectors.

namespace esidh::fp_asm::lanes {

/// Where the digits of some numbers of Fp lie.
struct Place {
  enum class Kind : std::uint8_t {
    vector,   ///< A register, which holds the present digit of a pass.
    row,      ///< A row of the scratch space: one vector for each digit.
    factor,   ///< A row of the stack frame, which a product reads.
    element,  ///< One element of Fp2, whose two parts count as the lanes 0 and 1.
    part,     ///< One part of an element of a batch, or of a row of elements. The index is twice its number,
              ///< plus the part.
  };
  static constexpr int in_scratch = -1;

  Kind kind = Kind::vector;
  /// For an element or a part, this numbers the pointer to its run of elements among those of all calls.
  std::int16_t pointer = in_scratch;
  int index = 0;

  auto operator<=>(const Place&) const = default;
};

struct Term {
  Place place;
  int lane = 0;
  int times = 1;  ///< It is not 0.
};

/// No two terms have the same place and lane.
using Sum = std::vector<Term>;

/// a + times b.
Sum plus(Sum a, const Sum& b, int times = 1);

/// What one place adds to a vector: lane i gains times[i] times the place's lane from[i].
struct Layer {
  Place place;
  std::array<std::int8_t, most_lanes> from{};
  std::array<std::int8_t, most_lanes> times{};

  /// The lanes whose factor passes the test, as bits.
  template <class Test>
  [[nodiscard]] unsigned lanes_where(Test test) const {
    unsigned bits = 0;
    for (int lane = 0; lane < most_lanes; ++lane) bits |= (test(times[lane]) ? 1U : 0U) << lane;
    return bits;
  }
  [[nodiscard]] unsigned used() const {
    return lanes_where([](int factor) { return factor != 0; });
  }
  /// Whether the test holds for each lane that gains something, and the lane that it reads.
  template <class Test>
  [[nodiscard]] bool reads_only(Test test) const {
    for (int lane = 0; lane < most_lanes; ++lane) {
      if (times[lane] != 0 && !test(lane, from[lane])) return false;
    }
    return true;
  }
  /// Whether it needs no shuffle. An element is read as its copies in all pairs of lanes.
  [[nodiscard]] bool is_straight() const {
    return reads_only([&](int lane, int source) { return source == straight_lane(place, lane); });
  }
  [[nodiscard]] bool stays_in_pairs() const {
    return reads_only([](int lane, int source) { return source / 2 == lane / 2; });
  }
  /// The odd lanes that it reads, as the bits of the lanes that read them.
  [[nodiscard]] std::uint8_t odd_sources() const;
  /// The lane that its first lane in use reads.
  [[nodiscard]] int first_source() const;

  static int straight_lane(const Place& place, int lane) {
    return place.kind == Place::Kind::element ? lane % 2 : lane;
  }
};

/// The layers that add up to these sums, one for each lane. A layer of an element is straight, or reads only
/// one of its parts. Those that only add come first.
std::vector<Layer> layers_of(std::span<const Sum> lanes);

}  // namespace esidh::fp_asm::lanes
