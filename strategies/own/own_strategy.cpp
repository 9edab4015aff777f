#include "strategies/own/own_strategy.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "strategies/own/pasted_lists.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace esidh::strategies {
namespace {

using support::counted;
using support::fail_input;

/// A first step that is shorter than the others comes before the tree, as SIKE's 2-isogeny does.
std::size_t usual_length(StepRun run) {
  const bool has_a_step_outside = step_kind(run.first).digits < step_kind(run.main).digits && run.count > 1;
  return run.count - (has_a_step_outside ? 2 : 1);
}

/// The list has `usual` entries, or one fewer than the leaves. `which` names it.
Strategy tree_from(std::span<const int> list, int leaves, std::size_t usual, const std::string& which) {
  Strategy tree;
  if (list.size() == usual && std::ssize(list) == leaves - 2)
    tree.push_back({static_cast<std::int16_t>(--leaves)});
  if (std::ssize(list) != leaves - 1) {
    fail_input("{} is too {}: it has {}, and a tree of {} has {}; give a list for this chain", which,
               list.size() < usual ? "short" : "long", counted(list.size(), "entry", "entries"),
               counted(usual + 1, "leaf", "leaves"), usual);
  }
  std::vector<int> waiting{leaves};  // These subtrees are still to come, the next one last.
  for (std::size_t place = 0; place < list.size(); ++place) {
    while (waiting.back() == 1) waiting.pop_back();
    const int size = waiting.back();
    if (list[place] < 1 || list[place] >= size) {
      fail_input(
          "entry {} of {} is {}, which is out of range; its subtree has {} leaves, so give a number from 1 "
          "to {}",
          place + 1, which, list[place], size, size - 1);
    }
    waiting.back() = list[place];
    waiting.push_back(size - list[place]);
    tree.push_back({static_cast<std::int16_t>(list[place])});
  }
  return tree;
}

}  // namespace

OwnStrategy read_own_strategy(std::string_view text, std::string name, const std::string& what,
                              std::string_view party) {
  OwnStrategy own{std::move(name), "the " + what};
  text = support::without_bom(text);
  const auto has = [&](std::string_view key) { return text.find(key) != std::string::npos; };
  const bool may_be_json = support::trimmed(text).find_first_of("[{") == 0;
  if (may_be_json && (has("\"tasks\"") || has("\"op\"") || has("'op'") || has("\"kind\""))) {
    own.schedules = read_task_lists(text, what);
  } else {
    own.lists = read_pasted_lists(text, own.what, party);
  }
  return own;
}

bool OwnStrategy::is_one_tree(int steps) const {
  if (schedules.empty()) return lists.size() == 1 && std::ssize(lists[0]) == steps - 1;
  const auto has_prime = [](const ListedTask& task) { return task.name.prime != 0; };
  return schedules[0].lists == 1 && std::ranges::none_of(schedules[0].tasks, has_prime);
}

bool OwnStrategy::has_pieces(int degree) const {
  return std::ranges::any_of(schedules.at(0).tasks,
                             [&](const ListedTask& task) { return task.degree == degree; });
}

std::vector<Strategy> trees_of(const OwnStrategy& own, const PhaseSpec& spec) {
  if (spec.one_tree)
    return {tree_from(own.lists[0], tree_starts(spec).back(), own.lists[0].size(), own.what)};
  const std::vector<PrimePower> ascending = from_the_smallest(spec.parts);
  std::vector<std::span<const int>> lists(own.lists.begin(), own.lists.end());
  std::size_t in_all = 0;
  for (const PrimePower& part : ascending) in_all += usual_length(run_of(part, spec.dimension));
  if (lists.size() == 1 && lists[0].size() == in_all) {
    // The lists stand end to end, or all but one are empty.
    std::span<const int> rest = std::exchange(lists, {})[0];
    for (const PrimePower& part : ascending) {
      lists.push_back(rest.first(usual_length(run_of(part, spec.dimension))));
      rest = rest.subspan(usual_length(run_of(part, spec.dimension)));
    }
  }
  // A part of one step needs no list.
  for (std::size_t i = 0; i < ascending.size() && i <= lists.size() && lists.size() < ascending.size(); ++i) {
    if (usual_length(run_of(ascending[i], spec.dimension)) == 0 && (i == lists.size() || !lists[i].empty()))
      lists.emplace(lists.begin() + std::ptrdiff_t(i));
  }
  if (lists.size() != ascending.size()) {
    fail_input("{} has {}, and the chain has {}; give one list for each prime, from the smallest", own.what,
               counted(own.lists.size(), "list"), counted(ascending.size(), "prime"));
  }
  std::vector<Strategy> trees;
  trees.reserve(spec.parts.size());
  for (const PrimePower& part : spec.parts) {
    const std::string which =
        lists.size() == 1 ? own.what : fmt::format("the list for the prime {} in {}", part.ell, own.what);
    trees.push_back(tree_from(lists[std::ranges::find(ascending, part) - ascending.begin()],
                              run_of(part, spec.dimension).count, usual_length(run_of(part, spec.dimension)),
                              which));
  }
  return trees;
}

}  // namespace esidh::strategies
