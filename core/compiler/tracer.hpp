#pragma once

#include <map>
#include <vector>

#include "core/compiler/program.hpp"

namespace esidh::core {

class Tracer;

/// An element that is not known yet. Arithmetic on it records a node of a formula.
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
/// It tracks the bound of every value, and inserts a reduction exactly where the working form would not admit
/// the next call. Repeated and unused values are left out.
class Tracer {
 public:
  explicit Tracer(const Field& field, Over over = Over::working)
      : field_(field), form_(field.form(over)), over_(over == Over::fp ? over : Over::fp2) {}
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  /// Element `index` of an argument.
  Symbol input(int argument, int index, Bound bound = Bounds::at_rest);
  /// The same, for an element that is known to be 1, so that multiplying by it costs nothing.
  Symbol unit_input(int argument, int index);

  /// It takes the number of an argument, or fp_asm::Formula::the_result.
  void lay_in_rows(int argument) { in_rows_.at(argument + 1) = true; }

  [[nodiscard]] Program compile(const std::vector<Symbol>& results, Bound bound = Bounds::at_rest);

 private:
  /// A value of a formula: what makes it, and from which two earlier values.
  struct Node {
    Opcode opcode;
    int a;  ///< For an input, this is the argument.
    int b;  ///< For an input, this is the index in that argument.

    auto operator<=>(const Node&) const = default;
  };

  /// What is known of a node.
  struct Facts {
    Bounds::Call call;
    bool unit = false;
    int reduced = -1;  ///< A node with the same value and a lower bound.
  };

  friend Symbol operator+(Symbol a, Symbol b);
  friend Symbol operator-(Symbol a, Symbol b);
  friend Symbol operator*(Symbol a, Symbol b);
  friend Symbol square(Symbol a);
  friend Symbol inverse(Symbol a);

  Symbol combine(Opcode opcode, int a, int b);
  int append(Node node, Bounds::Call call);
  int find_or_append(Node node, Bounds::Call call);
  int reduced_to(int node, Bound bound);
  int reduced_once(int node);
  [[nodiscard]] int smallest_form(int node) const;
  [[nodiscard]] Bound bound_of(int node) const { return facts_[node].call.result; }

  /// The instructions of the nodes that the outputs need.
  [[nodiscard]] fp_asm::Formula formula_of(const std::vector<int>& outputs) const;

  const Field& field_;
  const WorkingForm& form_;
  Over over_;
  decltype(fp_asm::Formula::in_rows) in_rows_{};
  std::vector<Node> nodes_;
  std::vector<Facts> facts_;   ///< One for each node.
  std::map<Node, int> index_;  ///< It finds a repeated node.
};

}  // namespace esidh::core
