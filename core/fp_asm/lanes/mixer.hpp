#pragma once

#include <xbyak/xbyak.h>

#include <map>

#include "core/fp_asm/lanes/steps.hpp"

namespace esidh::fp_asm::lanes {

/// The register of this number and width.
inline Xbyak::Ymm vector_register(int width, int number) {
  return width == 8 ? Xbyak::Ymm(number, Xbyak::Operand::ZMM, 512) : Xbyak::Ymm(number);
}

/// A back end's instructions for the passes of one routine. It may use rax outside a pass, and all vector
/// registers from `pass_registers` on. The register r12 points at the code of the subroutines.
class Mixer {
 public:
  Mixer(Xbyak::CodeGenerator& as, int width) : as_(as), width_(width) {}
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  virtual ~Mixer() = default;

  /// These set the state of the CPU around the routine. They may use eight bytes at `saved`.
  virtual void enter(const Xbyak::RegExp& /*saved*/) {}
  virtual void leave(const Xbyak::RegExp& /*saved*/) {}

  /// This comes before the first digit of a pass.
  virtual void start_pass(const std::vector<Mix>& mixes) = 0;
  virtual void clear(const Xbyak::Ymm& vector) = 0;
  /// Adds a layer, whose digit is at `source` unless its place is a register. Only the lanes in `filled` have
  /// gained something yet. If there are none, the register holds nothing, and otherwise its others are zero.
  virtual void add(const Xbyak::Ymm& to, const Layer& layer, const Xbyak::RegExp& source,
                   unsigned filled) = 0;
  /// Turns a digit of the mix into one that can be multiplied. `in_row` is its offset in a row.
  virtual void make_factor(const Mix& /*mix*/, const Xbyak::RegExp& /*in_row*/) {}
  virtual void store_pair(const Xbyak::RegExp& to, const Xbyak::Ymm& vector, int pair) = 0;

  /// This comes after the routine.
  void emit_constants() {
    as_.align(64);
    for (auto& [lanes, label] : constants_) {
      as_.L(label);
      for (int lane = 0; lane < width_; ++lane) as_.dq(lanes.at(lane));
    }
  }

 protected:
  using Constant = std::array<std::uint64_t, most_lanes>;

  [[nodiscard]] Xbyak::Ymm vector(int number) const { return vector_register(width_, number); }
  [[nodiscard]] unsigned all_lanes() const { return (1U << width_) - 1; }
  [[nodiscard]] Xbyak::Address constant(const Constant& lanes) {
    return as_.ptr[as_.rip + constants_[lanes]];
  }
  /// Calls `use` with the layer's register or its memory.
  template <class Use>
  void with_source(const Layer& layer, const Xbyak::RegExp& source, Use use) const {
    layer.place.kind == Place::Kind::vector ? use(vector(layer.place.index)) : use(as_.ptr[source]);
  }

  Xbyak::CodeGenerator& as_;
  int width_;

 private:
  std::map<Constant, Xbyak::Label> constants_;
};

}  // namespace esidh::fp_asm::lanes
