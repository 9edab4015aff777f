#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <initializer_list>
#include <limits>

namespace esidh::parallel {

/// A set of logical CPUs, by the system's numbers, laid out as Linux's affinity calls want it.
struct CpuSet {
  using Word = unsigned long;
  static constexpr int capacity = 8192;  ///< The most that Linux supports; cpu_set_t stops at 1,024.
  static constexpr int word_bits = std::numeric_limits<Word>::digits;

  CpuSet() = default;
  CpuSet(std::initializer_list<int> cpus) {
    for (const int cpu : cpus) add(cpu);
  }

  void add(int cpu) {
    if (cpu >= 0 && cpu < capacity) words[cpu / word_bits] |= Word{1} << (cpu % word_bits);
  }
  void remove(int cpu) {
    if (contains(cpu)) words[cpu / word_bits] ^= Word{1} << (cpu % word_bits);
  }
  [[nodiscard]] bool contains(int cpu) const {
    return cpu >= 0 && cpu < capacity && ((words[cpu / word_bits] >> (cpu % word_bits)) & 1) != 0;
  }
  [[nodiscard]] int count() const {
    int total = 0;
    for (const Word word : words) total += std::popcount(word);
    return total;
  }
  bool operator==(const CpuSet&) const = default;

  std::array<Word, capacity / word_bits> words{};
};

/// The calling thread's affinity mask; empty if the system will not tell.
[[nodiscard]] CpuSet thread_affinity();

/// Sets the calling thread's mask. False if the system refuses.
bool set_thread_affinity(const CpuSet& cpus);

/// The CPU that the calling thread is on, or -1.
[[nodiscard]] int current_cpu();

/// Gives the calling thread the mask `original` back at the end of a scope.
class AffinityGuard {
 public:
  explicit AffinityGuard(const CpuSet& original) : original_(original) {}
  AffinityGuard(const AffinityGuard&) = delete;
  AffinityGuard& operator=(const AffinityGuard&) = delete;
  ~AffinityGuard() { set_thread_affinity(original_); }

 private:
  const CpuSet& original_;
};

}  // namespace esidh::parallel
