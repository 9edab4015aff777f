#pragma once

#include <vector>

#include "core/packing.hpp"
#include "core/program.hpp"

namespace esidh::core {

class Tracer;

/// An element that is not known yet. Arithmetic on it records a step of a program.
struct Symbol {
  Tracer* tracer = nullptr;
  int node = 0;
};

Symbol operator+(Symbol a, Symbol b);
Symbol operator-(Symbol a, Symbol b);
Symbol operator*(Symbol a, Symbol b);
Symbol square(Symbol a);
Symbol inverse(Symbol a);

/// Compiles a formula by running it on symbols.
///
/// It tracks the bound of every value, and inserts a conditional subtraction exactly where the prime's
/// spare bits would not hold the next result. Repeated and unused steps are left out.
/// For lanes it does the same with their digits' bounds, and packs independent products.
class Tracer {
 public:
  explicit Tracer(const Field& field, Over over = Over::working)
      : field_(field),
        over_(over == Over::fp ? over : Over::fp2),
        lanes_(over == Over::working ? field.lanes() : nullptr) {}
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  /// Element `index` of an argument.
  Symbol input(int argument, int index, Bound bound = Bounds::at_rest);
  /// The same, for an element that is known to be 1, so that multiplying by it costs nothing.
  Symbol unit_input(int argument, int index);

  [[nodiscard]] Program compile(const std::vector<Symbol>& results, Bound bound = Bounds::at_rest);

 private:
  using Kind = Step;

  struct Node {
    Kind kind;
    int a;  ///< For an input, the argument.
    int b;  ///< For an input, the index.
    int multiple;
    Bound bound;
    bool unit = false;
    int reduced = -1;  ///< A node with the same value and a lower bound.
  };

  friend Symbol operator+(Symbol a, Symbol b);
  friend Symbol operator-(Symbol a, Symbol b);
  friend Symbol operator*(Symbol a, Symbol b);
  friend Symbol square(Symbol a);
  friend Symbol inverse(Symbol a);

  Symbol combine(Kind kind, int a, int b);
  int append(Kind kind, int a, int b, Bounds::Call call);
  int reduced_to(int node, Bound bound);
  int reduced_once(int node);
  [[nodiscard]] int smallest_form(int node) const;
  [[nodiscard]] std::optional<Bounds::Call> contract(Kind kind, int a, int b) const;
  [[nodiscard]] fp_asm::Kernel count_kernel(Kind kind, FieldCounts& counts) const;

  /// The steps that the outputs need, in the order to run them.
  [[nodiscard]] std::vector<Pack> schedule(const std::vector<int>& outputs) const;
  [[nodiscard]] std::size_t limbs_of(std::size_t elements) const;

  const Field& field_;
  Over over_;
  const Lanes* lanes_;
  std::vector<Node> nodes_;
};

}  // namespace esidh::core
