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
  const auto same = std::ranges::find(nodes_, node);
  return same != nodes_.end() ? static_cast<int>(same - nodes_.begin()) : append(node, call);
}

int Tracer::smallest_form(int node) const {
  while (facts_[node].reduced >= 0) node = facts_[node].reduced;
  return node;
}

int Tracer::reduced_once(int node) {
  const Node made = nodes_[node];
  const auto [call, takes_in_sum] = form_.reduction(made.opcode, bound_of(node));
  if (call.result >= bound_of(node))
    throw std::logic_error("the working form has too little room for a call");
  const int reduced =
      append(takes_in_sum ? Node{Opcode::reduce, made.a, made.b} : Node{Opcode::reduce, node, node}, call);
  return facts_[node].reduced = reduced;
}

int Tracer::reduced_to(int node, Bound bound) {
  node = smallest_form(node);
  while (bound_of(node) > bound) node = reduced_once(node);
  return node;
}

fp_asm::Routine Tracer::count_routine(Opcode opcode, FieldCounts& counts) const {
  const fp_asm::Arithmetic& routines = form_.routines().single;
  switch (opcode) {
    case Opcode::add: ++counts.add; return routines.add;
    case Opcode::sub: ++counts.add; return routines.sub;
    case Opcode::mul: ++counts.mul; return routines.mul;
    case Opcode::sqr: ++counts.sqr; return routines.sqr;
    case Opcode::reduce: ++counts.reduce; return routines.reduce;
    default: ++counts.invert; return over_ == Over::fp ? invert_fp : invert_fp2;
  }
}

std::vector<Bundle> Tracer::schedule(const std::vector<int>& outputs) const {
  std::vector<bool> needed(nodes_.size());
  for (const int output : outputs) needed[output] = true;
  std::vector<int> wanted;
  for (int i = static_cast<int>(nodes_.size()) - 1; i >= 0; --i) {
    if (!needed[i] || nodes_[i].opcode == Opcode::input) continue;
    needed[nodes_[i].a] = needed[nodes_[i].b] = true;
    wanted.insert(wanted.begin(), i);
  }
  return bundle_nodes(nodes_, wanted, form_);
}

Program Tracer::compile(const std::vector<Symbol>& results, Bound bound) {
  using Place = Program::Place;
  const auto place_of = [&](int base, std::size_t index) {
    return Place{static_cast<std::uint16_t>(base), static_cast<std::uint16_t>(form_.limbs(index))};
  };

  // Each result needs an instruction of its own to write it. A reduction with the multiple 0 is a copy.
  std::vector<int> outputs;
  for (const Symbol& result : results) {
    int node = reduced_to(result.node, form_.stored_bound(bound));
    if (nodes_[node].opcode == Opcode::input || std::count(outputs.begin(), outputs.end(), node) > 0)
      node = append({Opcode::reduce, node, node}, {0, bound_of(node)});
    outputs.push_back(node);
  }

  const std::vector<Bundle> bundles = schedule(outputs);
  const int end = static_cast<int>(bundles.size());
  std::vector<int> last_use(nodes_.size());  // The bundle that reads it last.
  std::vector<Place> places(nodes_.size());
  for (int now = 0; now < end; ++now) {
    for (const int i : bundles[now]) last_use[nodes_[i].a] = last_use[nodes_[i].b] = now;
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    last_use[outputs[i]] = end;
    places[outputs[i]] = place_of(Place::result, i);
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (nodes_[i].opcode == Opcode::input)
      places[i] = place_of(Place::first_argument + nodes_[i].a, nodes_[i].b);
  }

  Program program;
  program.field_ = &field_;
  program.routines_ = &field_.routines();
  program.form_ = &form_;
  program.in_lanes_ = form_.in_lanes();
  program.over_ = over_;
  program.result_limbs_ = form_.limbs(outputs.size());
  std::vector<int> busy_until;  // This is the last use of each element of the scratch space.
  for (int now = 0; now < end; ++now) {
    for (const int i : bundles[now]) {
      const Node& node = nodes_[i];
      if (last_use[i] < end) {
        auto free =
            std::find_if(busy_until.begin(), busy_until.end(), [&](int until) { return until < now; });
        if (free == busy_until.end()) free = busy_until.insert(free, 0);
        *free = last_use[i];
        places[i] = place_of(Place::scratch, free - busy_until.begin());
      }
      program.instructions_.push_back(
          {count_routine(node.opcode, program.counts_), form_.constant(facts_[i].call.multiple), places[i],
           places[node.a], places[node.b], node.opcode, static_cast<std::uint8_t>(bundles[now].size())});
    }
  }
  program.scratch_limbs_ = form_.limbs(busy_until.size());
  return program;
}

}  // namespace esidh::core
