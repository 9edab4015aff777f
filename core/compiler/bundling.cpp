// This is list scheduling by the longest path, tried again with jittered priorities: formulas are small, and
// the plain order misses the best bundling of several.

#include "core/compiler/bundling.hpp"

#include <algorithm>
#include <limits>

#include "support/generator.hpp"

namespace esidh::core {
namespace {

constexpr int attempts = 144;
constexpr int product_weight = 16;
constexpr int largest_jitter = 3 * product_weight;

std::vector<Bundle> by_priority(const std::vector<Node>& nodes, std::vector<int> left,
                                const std::vector<int>& priority, std::size_t width, bool keeps_kinds_apart) {
  std::vector<bool> done(nodes.size(), true);
  for (const int node : left) done[node] = false;
  std::vector<Bundle> bundles;
  while (!left.empty()) {
    Bundle ready;
    for (const int node : left) {
      if (!done[nodes[node].a] || !done[nodes[node].b]) continue;
      done[node] = !multiplies(nodes[node].opcode);
      done[node] ? bundles.push_back({node}) : ready.push_back(node);
    }
    if (!ready.empty()) {
      std::ranges::stable_sort(ready, [&](int a, int b) { return priority[a] > priority[b]; });
      const Opcode kind = nodes[ready.front()].opcode;
      if (keeps_kinds_apart)
        std::stable_partition(ready.begin(), ready.end(),
                              [&](int node) { return nodes[node].opcode == kind; });
      ready.resize(std::min(ready.size(), width));
      std::stable_partition(ready.begin(), ready.end(),
                            [&](int node) { return nodes[node].opcode == Opcode::mul; });
      for (const int node : ready) done[node] = true;
      bundles.push_back(ready);
    }
    std::erase_if(left, [&](int node) { return done[node]; });
  }
  return bundles;
}

/// The price of the products and squares if none depended on another: full bundles, and the rest in one or
/// two.
std::int64_t ideal_price(const std::vector<Node>& nodes, const std::vector<int>& wanted,
                         const WorkingForm& form) {
  const auto count = [&](Opcode opcode) {
    return std::ranges::count_if(wanted, [&](int node) { return nodes[node].opcode == opcode; });
  };
  const int size = form.bundle_size();
  const auto price = [&](const fp_asm::Prices::ByCount& by_count, std::int64_t n) {
    return n / size * by_count.at(size) + by_count.at(n % size);
  };
  const std::int64_t products = count(Opcode::mul);
  const std::int64_t squares = count(Opcode::sqr);
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int moved = 0; moved <= std::min<std::int64_t>(squares, size); ++moved)  // Squares taken as products.
    least = std::min(least,
                     price(form.prices().mul, products + moved) + price(form.prices().sqr, squares - moved));
  return least;
}

}  // namespace

std::vector<Bundle> bundle_nodes(const std::vector<Node>& nodes, const std::vector<int>& wanted,
                                 const WorkingForm& form) {
  if (form.bundle_size() == 1) {
    std::vector<Bundle> singles(wanted.size());
    std::ranges::transform(wanted, singles.begin(), [](int node) { return Bundle{node}; });
    return singles;
  }

  std::vector<int> path(nodes.size());
  std::for_each(wanted.rbegin(), wanted.rend(), [&](int node) {
    if (multiplies(nodes[node].opcode)) path[node] += product_weight;
    for (const int read : {nodes[node].a, nodes[node].b}) path[read] = std::max(path[read], path[node]);
  });

  const std::int64_t ideal = ideal_price(nodes, wanted, form);
  support::Generator generator;
  std::vector<Bundle> best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  // A long formula has products to spare, and needs no search.
  for (int attempt = 0; attempt < (wanted.size() < 150 ? attempts : 1); ++attempt) {
    std::vector<int> priority = path;
    for (int& each : priority) each += generator.below(1 + attempt % largest_jitter);
    std::vector<Bundle> bundles = by_priority(nodes, wanted, priority, form.bundle_size(), attempt % 3 != 2);
    std::int64_t time = 0;
    for (const Bundle& bundle : bundles) {
      if (multiplies(nodes[bundle[0]].opcode))
        time += (nodes[bundle[0]].opcode == Opcode::mul ? form.prices().mul : form.prices().sqr)
                    .at(bundle.size());
    }
    if (time < least) std::tie(least, best) = std::pair{time, std::move(bundles)};
    if (least <= ideal) break;
  }
  return best;
}

}  // namespace esidh::core
