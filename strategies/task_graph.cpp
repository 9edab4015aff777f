#include "strategies/task_graph.hpp"

#include <algorithm>

namespace esidh::strategies {
namespace {

constexpr std::array<std::string_view, op_count> op_names{
    "normalise",   "ladder_double",  "ladder_add", "ladder_finish", "comb_add",
    "comb_finish", "multiply_first", "multiply",   "construct",     "codomain",
    "evaluate",    "public_key",     "j_invariant"};

}  // namespace

std::string_view to_string(Op op) { return op_names.at(static_cast<std::size_t>(op)); }

std::optional<Op> op_named(std::string_view name) {
  const auto* const found = std::find(op_names.begin(), op_names.end(), name);
  if (found == op_names.end()) return std::nullopt;
  return static_cast<Op>(found - op_names.begin());
}

}  // namespace esidh::strategies
