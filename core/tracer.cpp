#include "core/tracer.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "core/inversion.hpp"

namespace esidh::core {

namespace {

constexpr std::array signs{std::bit_cast<Limb>(-1.0), std::bit_cast<Limb>(0.0), std::bit_cast<Limb>(1.0)};

}  // namespace

Symbol operator+(Symbol a, Symbol b) { return a.tracer->combine(Tracer::Kind::add, a.node, b.node); }

Symbol operator-(Symbol a, Symbol b) { return a.tracer->combine(Tracer::Kind::sub, a.node, b.node); }

Symbol operator*(Symbol a, Symbol b) {
  if (a.tracer->nodes_[a.node].unit) return b;
  if (a.tracer->nodes_[b.node].unit) return a;
  return a.tracer->combine(Tracer::Kind::mul, a.node, b.node);
}

Symbol square(Symbol a) { return a.tracer->combine(Tracer::Kind::sqr, a.node, a.node); }

Symbol inverse(Symbol a) {
  // An element leaves the lanes for its inversion, whatever its bound.
  const bool in_lanes = a.tracer->lanes_ != nullptr;
  const int operand = in_lanes ? a.node : a.tracer->reduced_to(a.node, 1);
  return {a.tracer, a.tracer->append(Tracer::Kind::invert, operand, operand, {0, 1})};
}

Symbol Tracer::input(int argument, int index, Bound bound) {
  return {this, append(Kind::input, argument, index, {0, lanes_ != nullptr ? LaneBounds::least : bound})};
}

Symbol Tracer::unit_input(int argument, int index) {
  const Symbol symbol = input(argument, index);
  nodes_[symbol.node].unit = true;
  return symbol;
}

std::optional<Bounds::Call> Tracer::contract(Kind kind, int a, int b) const {
  if (lanes_ != nullptr) {
    return kind == Kind::add || kind == Kind::sub
               ? LaneBounds::sum(nodes_[a].bound, nodes_[b].bound)
               : lanes_->bounds().product(nodes_[a].bound, nodes_[b].bound);
  }
  const Bounds& bounds = field_.bounds();
  switch (kind) {
    case Kind::add: return bounds.add(nodes_[a].bound, nodes_[b].bound);
    case Kind::sub: return bounds.sub(nodes_[a].bound, nodes_[b].bound);
    case Kind::mul: return bounds.mul(nodes_[a].bound, nodes_[b].bound);
    default: return bounds.sqr(nodes_[a].bound);
  }
}

Symbol Tracer::combine(Kind kind, int a, int b) {
  while (true) {
    a = smallest_form(a);
    b = smallest_form(b);
    // A multiplication asks less of its first operand.
    if (kind == Kind::mul && nodes_[a].bound < nodes_[b].bound) std::swap(a, b);
    if (const auto call = contract(kind, a, b)) return {this, append(kind, a, b, *call)};
    reduced_once(nodes_[a].bound >= nodes_[b].bound ? a : b);
  }
}

int Tracer::append(Kind kind, int a, int b, Bounds::Call call) {
  const auto same = std::find_if(nodes_.begin(), nodes_.end(), [&](const Node& node) {
    return node.kind == kind && node.a == a && node.b == b;
  });
  if (same != nodes_.end()) return static_cast<int>(same - nodes_.begin());
  nodes_.push_back({kind, a, b, call.multiple, call.result});
  return static_cast<int>(nodes_.size()) - 1;
}

int Tracer::smallest_form(int node) const {
  while (nodes_[node].reduced >= 0) node = nodes_[node].reduced;
  return node;
}

int Tracer::reduced_once(int node) {
  if (nodes_[node].bound <= 1) throw std::logic_error("the field has too few spare bits for a kernel");
  if (lanes_ != nullptr) {
    // Only sums exceed the least bound, and the kernel takes in the sum that it reduces.
    const Node sum = nodes_[node];
    nodes_.push_back({Kind::reduce, sum.a, sum.b, sum.kind == Kind::add ? 1 : -1, LaneBounds::least});
    return nodes_[node].reduced = static_cast<int>(nodes_.size()) - 1;
  }
  const int reduced = append(Kind::reduce, node, node, Bounds::reduce(nodes_[node].bound));
  nodes_[node].reduced = reduced;
  return reduced;
}

int Tracer::reduced_to(int node, Bound bound) {
  node = smallest_form(node);
  while (nodes_[node].bound > bound) node = reduced_once(node);
  return node;
}

fp_asm::Kernel Tracer::count_kernel(Kind kind, FieldCounts& counts) const {
  const fp_asm::Arithmetic& kernels = lanes_ != nullptr   ? lanes_->kernels().linear
                                      : over_ == Over::fp ? field_.kernels().fp
                                                          : field_.kernels().fp2;
  switch (kind) {
    case Kind::add: ++counts.add; return kernels.add;
    case Kind::sub: ++counts.add; return kernels.sub;
    case Kind::mul: ++counts.mul; return kernels.mul;
    case Kind::sqr: ++counts.sqr; return kernels.sqr;
    case Kind::reduce: ++counts.reduce; return kernels.reduce;
    default: ++counts.invert; return over_ == Over::fp ? invert_fp : invert_fp2;
  }
}

std::size_t Tracer::limbs_of(std::size_t elements) const {
  return lanes_ != nullptr ? field_.working_limbs(elements)
                           : elements * static_cast<std::size_t>(over_) * field_.limbs();
}

std::vector<Pack> Tracer::schedule(const std::vector<int>& outputs) const {
  std::vector<bool> needed(nodes_.size());
  for (const int output : outputs) needed[output] = true;
  std::vector<int> wanted;
  for (int i = static_cast<int>(nodes_.size()) - 1; i >= 0; --i) {
    if (!needed[i] || nodes_[i].kind == Kind::input) continue;
    needed[nodes_[i].a] = needed[nodes_[i].b] = true;
    wanted.insert(wanted.begin(), i);
  }
  if (lanes_ != nullptr) {
    std::vector<FormulaStep> steps(nodes_.size());
    std::ranges::transform(nodes_, steps.begin(), [](const Node& node) {
      return FormulaStep{node.kind, node.a, node.b};
    });
    return pack_steps(steps, wanted, *lanes_);
  }
  std::vector<Pack> packs(wanted.size());
  std::ranges::transform(wanted, packs.begin(), [](int step) { return Pack{step}; });
  return packs;
}

Program Tracer::compile(const std::vector<Symbol>& results, Bound bound) {
  using Place = Program::Place;
  const auto place_of = [&](int base, std::size_t index) {
    return Place{static_cast<std::uint16_t>(base), static_cast<std::uint16_t>(limbs_of(index))};
  };

  // Each result needs a step of its own to write it; subtracting 0 p is a copy.
  std::vector<int> outputs;
  for (const Symbol& result : results) {
    int node = reduced_to(result.node, lanes_ != nullptr ? LaneBounds::least : bound);
    if (nodes_[node].kind == Kind::input || std::count(outputs.begin(), outputs.end(), node) > 0) {
      nodes_.push_back({Kind::reduce, node, node, 0, nodes_[node].bound});
      node = static_cast<int>(nodes_.size()) - 1;
    }
    outputs.push_back(node);
  }

  const std::vector<Pack> packs = schedule(outputs);
  const int end = static_cast<int>(packs.size());
  std::vector<int> last_use(nodes_.size());  // The pack that reads it last.
  std::vector<Place> places(nodes_.size());
  for (int now = 0; now < end; ++now) {
    for (const int i : packs[now]) last_use[nodes_[i].a] = last_use[nodes_[i].b] = now;
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    last_use[outputs[i]] = end;
    places[outputs[i]] = place_of(Place::result, i);
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (nodes_[i].kind == Kind::input) places[i] = place_of(Place::first_argument + nodes_[i].a, nodes_[i].b);
  }

  Program program;
  program.field_ = &field_;
  program.kernels_ = &field_.kernels();
  program.lanes_ = lanes_;
  program.over_ = over_;
  program.result_limbs_ = limbs_of(outputs.size());
  std::vector<int> busy_until;  // For each element of the scratch space.
  for (int now = 0; now < end; ++now) {
    for (const int i : packs[now]) {
      const Node& node = nodes_[i];
      if (last_use[i] < end) {
        auto free =
            std::find_if(busy_until.begin(), busy_until.end(), [&](int until) { return until < now; });
        if (free == busy_until.end()) free = busy_until.insert(free, 0);
        *free = last_use[i];
        places[i] = place_of(Place::scratch, free - busy_until.begin());
      }
      program.instructions_.push_back(
          {count_kernel(node.kind, program.counts_),
           lanes_ != nullptr ? &signs.at(node.multiple + 1) : field_.multiple(node.multiple), places[i],
           places[node.a], places[node.b], node.kind, static_cast<std::uint8_t>(packs[now].size())});
    }
  }
  program.scratch_limbs_ = limbs_of(busy_until.size());
  return program;
}

}  // namespace esidh::core
