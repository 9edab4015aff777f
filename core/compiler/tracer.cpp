#include "core/compiler/tracer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/field/inversion.hpp"

namespace esidh::core {

Symbol operator+(Symbol a, Symbol b) { return a.tracer->combine(Opcode::add, a.node, b.node); }

Symbol operator-(Symbol a, Symbol b) { return a.tracer->combine(Opcode::sub, a.node, b.node); }

Symbol operator*(Symbol a, Symbol b) {
  if (a.tracer->facts_[a.node].unit) return b;
  if (a.tracer->facts_[b.node].unit) return a;
  return a.tracer->combine(Opcode::mul, a.node, b.node);
}

Symbol square(Symbol a) { return a.tracer->combine(Opcode::sqr, a.node, a.node); }

Symbol inverse(Symbol a) {
  // An operand that is small enough stays as it is, even if a reduced one is at hand.
  const Bound limit = a.tracer->form_.inversion_bound();
  const int operand = a.tracer->bound_of(a.node) <= limit ? a.node : a.tracer->reduced_to(a.node, limit);
  return {a.tracer, a.tracer->find_or_append({Opcode::invert, operand, operand}, {0, 1})};
}

Symbol Tracer::input(int argument, int index, Bound bound) {
  return {this, find_or_append({Opcode::input, argument, index}, {0, form_.stored_bound(bound)})};
}

Symbol Tracer::unit_input(int argument, int index) {
  const Symbol symbol = input(argument, index);
  facts_[symbol.node].unit = true;
  return symbol;
}

Symbol Tracer::combine(Opcode opcode, int a, int b) {
  while (true) {
    a = smallest_form(a);
    b = smallest_form(b);
    // A multiplication asks less of its first operand.
    if (opcode == Opcode::mul && bound_of(a) < bound_of(b)) std::swap(a, b);
    if (const auto call = form_.admit(opcode, bound_of(a), bound_of(b)))
      return {this, find_or_append({opcode, a, b}, *call)};
    reduced_once(bound_of(a) >= bound_of(b) ? a : b);
  }
}

int Tracer::append(Node node, Bounds::Call call) {
  nodes_.push_back(node);
  facts_.push_back({call});
  return static_cast<int>(nodes_.size()) - 1;
}

int Tracer::find_or_append(Node node, Bounds::Call call) {
  const auto [known, is_new] = index_.try_emplace(node, static_cast<int>(nodes_.size()));
  return is_new ? append(node, call) : known->second;
}

int Tracer::smallest_form(int node) const {
  while (facts_[node].reduced >= 0) node = facts_[node].reduced;
  return node;
}

int Tracer::reduced_once(int node) {
  const Bounds::Call call = form_.reduction(bound_of(node));
  if (call.result >= bound_of(node))
    throw std::logic_error("the working form has too little room for a call");
  const int reduced = append({Opcode::reduce, node, node}, call);
  return facts_[node].reduced = reduced;
}

int Tracer::reduced_to(int node, Bound bound) {
  node = smallest_form(node);
  while (bound_of(node) > bound) node = reduced_once(node);
  return node;
}

fp_asm::Formula Tracer::formula_of(const std::vector<int>& outputs) const {
  std::vector<bool> needed(nodes_.size());
  for (const int output : outputs) needed[output] = true;
  for (int i = static_cast<int>(nodes_.size()) - 1; i >= 0; --i) {
    if (needed[i] && nodes_[i].opcode != Opcode::input) needed[nodes_[i].a] = needed[nodes_[i].b] = true;
  }
  fp_asm::Formula formula{{}, {}, over_ == Over::fp ? invert_fp : invert_fp2};
  formula.in_rows = in_rows_;
  std::vector<int> position(nodes_.size());
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (!needed[i]) continue;
    const auto [opcode, a, b] = nodes_[i];
    position[i] = static_cast<int>(formula.instructions.size());
    formula.instructions.push_back(
        opcode == Opcode::input
            ? fp_asm::Formula::Instruction{opcode, a, b}
            : fp_asm::Formula::Instruction{opcode, position[a], position[b], facts_[i].call.multiple});
  }
  for (const int output : outputs) formula.outputs.push_back(position[output]);
  return formula;
}

Program Tracer::compile(const std::vector<Symbol>& results, Bound bound) {
  // Each result needs an instruction of its own to write it. A reduction with the multiple 0 is a copy.
  std::vector<int> outputs;
  for (const Symbol& result : results) {
    int node = reduced_to(result.node, form_.stored_bound(bound));
    if (nodes_[node].opcode == Opcode::input || std::count(outputs.begin(), outputs.end(), node) > 0)
      node = append({Opcode::reduce, node, node}, {0, bound_of(node)});
    outputs.push_back(node);
  }
  return {formula_of(outputs), form_, over_, field_.batch_items()};
}

}  // namespace esidh::core
