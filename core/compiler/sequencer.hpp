#pragma once

#include <array>
#include <utility>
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

    bool operator==(const Value&) const = default;
    /// The same run without its first elements.
    [[nodiscard]] Value from(int element) const { return {source, first + element}; }
  };

  /// Code for calls that follow each other: one of `first`, and then `size` - 1 of `rest`. If it was compiled
  /// for a shared argument, such calls must all have the same.
  struct Pack {
    const Program* first;
    const Program* rest;
    int size;
    Program::Code code;
  };

  /// It takes these packs too, wherever the calls fill more than half of one.
  explicit Sequencer(const Field& field, std::vector<Pack> packs = {})
      : field_(field), packs_(std::move(packs)) {}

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

  /// The pack that starts at this call, and how many calls it takes.
  [[nodiscard]] std::pair<Pack, int> group_at(int first) const;
  /// The code for one item, or for a batch.
  [[nodiscard]] Program::Code code_for(const std::vector<Value>& results, int items) const;

  const Field& field_;
  std::vector<Pack> packs_;
  std::vector<Call> calls_;
};

}  // namespace esidh::core
