#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace esidh::bench {

/// Seeded choices that are the same everywhere. The C++ standard fixes the engine's output, but leaves
/// its distributions and std::shuffle to each library. Not for secrets.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : engine_(seed) {}

  /// The bias is at most bound / 2^64.
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(engine_() % bound); }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace esidh::bench
