#pragma once

#include <array>
#include <vector>

#include "core/compiler/program.hpp"

namespace esidh::core {

/// Makes one program of many calls of short ones, for work whose straight code would outgrow the caches.
/// Neighbouring calls of one program share the lanes as far as it is packed, unless one reads the other's
/// result.
class Sequencer {
 public:
  /// A run of elements in the working form: a call's result, an argument or the constants, from some element
  /// on.
  struct Value {
    int source = none;
    int first = 0;

    /// The same run without its first elements.
    [[nodiscard]] Value from(int element) const { return {source, first + element}; }
  };

  explicit Sequencer(const Field& field) : field_(field) {}

  [[nodiscard]] static Value argument(int number) { return {first_argument - number}; }
  /// Two elements that are both 1.
  [[nodiscard]] static Value ones() { return {constants}; }

  /// The program must compute in the working form, and last until compile() has returned.
  Value call(const Program& program, Value a, Value b = {none, 0}, Value c = {none, 0});

  /// The program's result is the whole results of these calls, end to end. No two of them are the same.
  [[nodiscard]] Program compile(const std::vector<Value>& results) const;

 private:
  // A source from 0 up is a call.
  static constexpr int none = -1;
  static constexpr int constants = -2;
  static constexpr int first_argument = -3;

  struct Call {
    const Program* program;
    std::array<Value, Program::max_arguments> arguments;
  };

  /// How many calls from this one on run together.
  [[nodiscard]] int group_at(int first) const;
  /// The code for one item, or for a batch.
  [[nodiscard]] Program::Code code_for(const std::vector<Value>& results, int items) const;

  const Field& field_;
  std::vector<Call> calls_;
};

}  // namespace esidh::core
