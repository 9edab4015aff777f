#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace esidh::support {

/// Seeded choices that are the same on every machine, which the standard library's distributions are not. It
/// is SplitMix64, and not for secrets. Plans depend on its exact output.
class Generator {
 public:
  explicit Generator(std::uint64_t seed = 0) : state_(seed) {}

  /// The bias is at most bound / 2^64.
  template <class Integer>
  Integer below(Integer bound) {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return static_cast<Integer>((z ^ (z >> 31)) % static_cast<std::uint64_t>(bound));
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace esidh::support
