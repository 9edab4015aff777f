#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "render/report/figures.hpp"
#include "render/tables/escapes.hpp"

namespace esidh::render {
namespace {

constexpr std::size_t most_trees = 4;

/// An earlier prime's triangle lies in the lower left corner of a later one's, as if its generator were a
/// multiple of the later one. Each edge is then its end's curve and depth in the whole, whether it
/// multiplies, and its core.
nlohmann::json write_tree(const DrawnTree& tree) {
  std::map<int, int> last_leaves;
  int last_of_all = 0;
  for (const TreeEdge& edge : tree.edges) {
    last_leaves[edge.prime] = std::max(last_leaves[edge.prime], edge.curve + edge.depth);
    last_of_all = std::max(last_of_all, edge.curve + edge.depth);
  }
  nlohmann::json panel{{"title", figure_text(tree.title)}, {"leaves", last_of_all + 1}};
  for (const auto& [multiplies, prime, curve, depth, core] : tree.edges)
    panel["edges"].push_back({curve, depth + last_of_all - last_leaves[prime], multiplies, core});
  return panel;
}

}  // namespace

std::optional<Figure> strategy_figure(std::vector<DrawnTree> trees) {
  std::erase_if(trees, [](const DrawnTree& tree) { return tree.edges.empty(); });
  if (trees.empty()) return std::nullopt;
  std::ranges::stable_sort(trees, {}, &DrawnTree::cores);
  std::string caption =
      "The generator is at the top, and the kernels of the steps are along the bottom. An edge to the left "
      "is a multiplication, and one to the right an evaluation. Its colour is its core in the plan. A point "
      "on the left side that no edge leads to comes from a comb, a ladder or a cofactor.";
  if (trees.size() > most_trees) {
    caption += fmt::format(" Of {} trees, the last {} with the most cores.", trees.size(), most_trees);
    trees.erase(trees.begin(), trees.end() - most_trees);
  }
  nlohmann::json drawing{{"kind", "strategy"}};
  for (const DrawnTree& tree : trees) drawing["panels"].push_back(write_tree(tree));
  return Figure{"strategy", "Strategies, coloured by core", caption, drawing.dump()};
}

}  // namespace esidh::render
