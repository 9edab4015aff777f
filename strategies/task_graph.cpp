#include "strategies/task_graph.hpp"

namespace esidh::strategies {
namespace {

constexpr std::array<std::string_view, op_count> op_names{
    "normalise",   "ladder_double",   "ladder_add",     "ladder_finish",  "comb_add",
    "comb_finish", "multiply_first",  "multiply",       "construct",      "codomain",
    "evaluate",    "evaluate_packed", "first_evaluate", "first_codomain", "base_ladder",
    "base_kernel", "base_affine",     "public_key",     "j_invariant"};

}  // namespace

std::string_view to_string(Op op) { return op_names.at(static_cast<std::size_t>(op)); }

std::string operation_name(Op op, int degree) {
  std::string name(to_string(op));
  if (degree != 0) name.append("_").append(std::to_string(degree));
  return name;
}

}  // namespace esidh::strategies
