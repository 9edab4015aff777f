// List scheduling by the longest path, tried again with jittered priorities: formulas are small, and the
// plain order misses the best packing of several.

#include "core/packing.hpp"

#include <algorithm>
#include <limits>
#include <random>

namespace esidh::core {
namespace {

constexpr int attempts = 48;
constexpr int product_weight = 16;

bool multiplies(const FormulaStep& step) { return step.step == Step::mul || step.step == Step::sqr; }

std::vector<Pack> by_priority(const std::vector<FormulaStep>& steps, std::vector<int> left,
                              const std::vector<int>& priority, std::size_t width, bool keeps_kinds_apart) {
  std::vector<bool> done(steps.size(), true);
  for (const int step : left) done[step] = false;
  std::vector<Pack> packs;
  while (!left.empty()) {
    Pack ready;
    for (const int step : left) {
      if (!done[steps[step].a] || !done[steps[step].b]) continue;
      done[step] = !multiplies(steps[step]);
      done[step] ? packs.push_back({step}) : ready.push_back(step);
    }
    if (!ready.empty()) {
      std::ranges::stable_sort(ready, [&](int a, int b) { return priority[a] > priority[b]; });
      const Step kind = steps[ready.front()].step;
      if (keeps_kinds_apart)
        std::stable_partition(ready.begin(), ready.end(), [&](int step) { return steps[step].step == kind; });
      ready.resize(std::min(ready.size(), width));
      std::stable_partition(ready.begin(), ready.end(),
                            [&](int step) { return steps[step].step == Step::mul; });
      for (const int step : ready) done[step] = true;
      packs.push_back(ready);
    }
    std::erase_if(left, [&](int step) { return done[step]; });
  }
  return packs;
}

}  // namespace

std::vector<Pack> pack_steps(const std::vector<FormulaStep>& steps, const std::vector<int>& wanted,
                             const Lanes& lanes) {
  std::vector<int> path(steps.size());
  std::for_each(wanted.rbegin(), wanted.rend(), [&](int step) {
    if (multiplies(steps[step])) path[step] += product_weight;
    for (const int read : {steps[step].a, steps[step].b}) path[read] = std::max(path[read], path[step]);
  });

  std::minstd_rand random;  // The standard fixes its output.
  std::vector<Pack> best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  // A long formula has products to spare, and needs no search.
  for (int attempt = 0; attempt < (wanted.size() < 150 ? attempts : 1); ++attempt) {
    std::vector<int> priority = path;
    for (int& each : priority) each += static_cast<int>(random() % (attempt + 1));
    std::vector<Pack> packs =
        by_priority(steps, wanted, priority, lanes.kernels().formula_width, attempt % 3 != 2);
    std::int64_t time = 0;
    for (const Pack& pack : packs) {
      if (multiplies(steps[pack[0]]))
        time += (steps[pack[0]].step == Step::mul ? lanes.times().mul : lanes.times().sqr).at(pack.size());
    }
    if (time < least) std::tie(least, best) = std::pair{time, std::move(packs)};
  }
  return best;
}

}  // namespace esidh::core
