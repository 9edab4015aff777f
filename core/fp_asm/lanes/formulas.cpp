// Emits the steps of formulas as one routine.
//
// Throughout a routine, rbp points at the calls, rbx at the scratch space and r12 at the subroutines' code.
// r13 has the stack pointer from before the frame. In a pass, rax counts the digits.

#include <algorithm>
#include <new>

#include "core/fp_asm/lanes/subroutines.hpp"

namespace esidh::fp_asm::lanes {
namespace {

using Xbyak::Reg64;
using Xbyak::RegExp;

/// A digit of an element takes this much.
constexpr int pair_bytes = 2 * sizeof(Limb);
constexpr int cache_line = 64;
/// A formula's frame has this much for the CPU's state, and then the subroutines' room, the factors and the
/// sums.
constexpr int header = cache_line;
/// With more digits than this, or in a routine with more steps, a pass is a loop.
constexpr int most_unrolled_digits = 6;
constexpr std::size_t most_unrolled_steps = 40;

void invert_items(Limb* out, const Limb* in, const DigitForm& form, Routine invert, int items) {
  form.invert(out, in, invert, items);
}

class FormulaRoutine final : public FormulaCode, public Xbyak::CodeGenerator {
 public:
  FormulaRoutine(const Subroutines& subroutines, const Steps& steps, int items, const DigitForm& form,
                 Routine invert)
      : CodeGenerator(4096, Xbyak::AutoGrow),
        subroutines_(subroutines),
        form_(form),
        invert_(invert),
        items_(items),
        rows_(steps.rows),
        unrolls_(n_ <= most_unrolled_digits && steps.list.size() <= most_unrolled_steps) {
    const std::unique_ptr<Mixer> mixer = subroutines.mixer(*this);
    open_frame();
    mixer->enter(rsp);
    for (const Step& step : steps.list)
      step.kind == Step::Kind::pass ? emit_pass(step.mixes, *mixer) : emit_call(step);
    mixer->leave(rsp);
    close_frame();
    mixer->emit_constants();
    calcJmpAddress();
    if (!setProtectModeRE(/*throwException=*/false)) throw std::bad_alloc();
    entry = getCode<Entry>();
    scratch_limbs = (cache_line + rows_ * row_bytes() + steps.elements * element_bytes()) / sizeof(Limb);
    price = steps.price(subroutines.target().prices);
  }

 private:
  /// Where a pass is.
  struct Digit {
    RegExp in_element;
    RegExp in_row;
    RegExp in_batch;
  };

  [[nodiscard]] int row_bytes() const { return n_ * vector_bytes_; }
  [[nodiscard]] int element_bytes() const { return n_ * pair_bytes * items_; }
  [[nodiscard]] int factors_start() const { return header + subroutines_.room_vectors() * vector_bytes_; }
  [[nodiscard]] RegExp factor_at(int row) const { return rsp + (factors_start() + row * row_bytes()); }
  [[nodiscard]] int sum_bytes() const { return subroutines_.blocking().sums_vectors * vector_bytes_; }
  [[nodiscard]] RegExp sum_at(int index) const {
    return factor_at(addends_ * factors_of_pass) + index * sum_bytes();
  }
  [[nodiscard]] RegExp row_at(int index) const { return rbx + index * row_bytes(); }
  [[nodiscard]] RegExp scratch_elements() const { return row_at(rows_); }

  void open_frame() {
    for (const Reg64& reg : {rbx, rbp, r12, r13}) push(reg);
    mov(r13, rsp);
    // Each page is touched in turn, so that a stack that is too small faults at its guard page.
    constexpr int page = 4096;
    const int frame_bytes = subroutines_.frame_bytes();
    for (int below = page; below < frame_bytes; below += page) {
      sub(rsp, page);
      mov(byte[rsp], 0);
    }
    lea(rsp, ptr[r13 - frame_bytes]);
    and_(rsp, -cache_line);
    mov(rbp, rdi);
    mov(rbx, qword[rbp + offsetof(Call, scratch)]);
    add(rbx, cache_line - 1);
    and_(rbx, -cache_line);
    mov(r12, reinterpret_cast<std::uintptr_t>(subroutines_.getCode()));
  }

  void close_frame() {
    vzeroupper();
    mov(rsp, r13);
    for (const Reg64& reg : {r13, r12, rbp, rbx}) pop(reg);
    ret();
  }

  /// The first pointers that a pass reads stay in these registers. The others pass through r11.
  [[nodiscard]] std::array<Reg64, 7> pointer_registers() const { return {rsi, rdi, rdx, rcx, r8, r9, r10}; }

  void hold_pointer(const Place& place) {
    if (place.pointer == Place::in_scratch || held_.size() == pointer_registers().size() ||
        std::ranges::count(held_, place.pointer) > 0)
      return;
    mov(pointer_registers().at(held_.size()), qword[rbp + place.pointer * sizeof(Limb*)]);
    held_.push_back(place.pointer);
  }

  RegExp elements_of(const Place& place) {
    if (place.pointer == Place::in_scratch) return scratch_elements();
    if (const auto held = std::ranges::find(held_, place.pointer); held != held_.end())
      return pointer_registers().at(held - held_.begin());
    mov(r11, qword[rbp + place.pointer * sizeof(Limb*)]);
    return r11;
  }

  /// The address holds until the next call.
  RegExp address_of(const Place& place, const Digit& digit) {
    switch (place.kind) {
      case Place::Kind::row: return row_at(place.index) + digit.in_row;
      case Place::Kind::factor: return factor_at(place.index) + digit.in_row;
      case Place::Kind::element: return elements_of(place) + digit.in_element + place.index * element_bytes();
      case Place::Kind::part:
        return elements_of(place) + digit.in_batch +
               (place.index / 2 * 2 * row_bytes() + place.index % 2 * vector_bytes_);
      default: return {};
    }
  }

  void emit_mix(const Mix& mix, const Digit& digit, Mixer& mixer) {
    const Xbyak::Ymm vector = vector_register(width_, mix.target);
    if (mix.layers.empty()) mixer.clear(vector);
    for (unsigned filled = 0; const Layer& layer : mix.layers) {
      if (layer.place != Place{Place::Kind::vector, Place::in_scratch, mix.target})
        mixer.add(vector, layer, address_of(layer.place, digit), filled);
      filled |= layer.used();
    }
    if (mix.parts > 0) mixer.make_factor(mix, digit.in_row);
    for (int pair = 0; const Place& place : mix.stores) {
      place.kind == Place::Kind::element ? mixer.store_pair(address_of(place, digit), vector, pair++)
                                         : vmovupd(ptr[address_of(place, digit)], vector);
    }
  }

  void emit_pass(const std::vector<Mix>& mixes, Mixer& mixer) {
    held_.clear();
    for (const Mix& mix : mixes) {
      for (const Layer& layer : mix.layers) hold_pointer(layer.place);
      for (const Place& place : mix.stores) hold_pointer(place);
    }
    mixer.start_pass(mixes);
    const auto body = [&](const Digit& digit) {
      for (const Mix& mix : mixes) emit_mix(mix, digit, mixer);
    };
    if (unrolls_) {
      for (int j = 0; j < n_; ++j)
        body({RegExp(j * pair_bytes), RegExp(j * vector_bytes_), RegExp(2 * j * vector_bytes_)});
      return;
    }
    Xbyak::Label again;
    xor_(eax, eax);
    L(again);
    body({rax, rax * (width_ / 2), rax * width_});
    add(eax, pair_bytes);
    cmp(eax, n_ * pair_bytes);
    jne(again, T_NEAR);
  }

  void call_subroutine(const void* subroutine) {
    lea(rax, ptr[r12 + (static_cast<const std::uint8_t*>(subroutine) - subroutines_.getCode())]);
    call(rax);
  }

  void emit_call(const Step& step) {
    const Subroutines::Entries& entries = subroutines_.entries();
    if (step.kind == Step::Kind::invert) return emit_inversion(step);
    lea(r9, ptr[step.kind == Step::Kind::wide_product ? sum_at(step.out) : row_at(step.out)]);
    if (step.kind == Step::Kind::lower) return call_subroutine(entries.lower);
    lea(rsi, ptr[factor_at(step.x)]);
    lea(rdx, ptr[factor_at(step.y)]);
    lea(rdi, ptr[rsp + header]);
    step.onto != Step::no_sum ? lea(r8, ptr[sum_at(step.onto)])
                              : mov(r8, reinterpret_cast<std::uintptr_t>(entries.empty_sums));
    call_subroutine(step.kind == Step::Kind::wide_product ? entries.wide_product : entries.product);
  }

  void emit_inversion(const Step& step) {
    vzeroupper();
    lea(rdi, ptr[scratch_elements() + step.out * element_bytes()]);
    lea(rsi, ptr[scratch_elements() + step.x * element_bytes()]);
    mov(rdx, reinterpret_cast<std::uintptr_t>(&form_));
    mov(rcx, reinterpret_cast<std::uintptr_t>(invert_));
    mov(r8d, items_);
    mov(rax, reinterpret_cast<std::uintptr_t>(invert_items));
    call(rax);
  }

  const Subroutines& subroutines_;
  const DigitForm& form_;
  Routine invert_;
  int n_ = subroutines_.digit_count();
  int width_ = subroutines_.target().width;
  int addends_ = subroutines_.target().addends;
  int vector_bytes_ = subroutines_.vector_bytes();
  int items_;
  int rows_;
  bool unrolls_;
  std::vector<int> held_;  ///< These pointers are in registers during the present pass.
};

std::shared_ptr<const FormulaCode> published(const std::shared_ptr<FormulaRoutine>& code,
                                             const std::string& prefix, const std::string& name) {
  support::PerfMap names;
  names.name(name, code->getCode());
  names.publish(prefix, code->getCurr(), code);
  return code;
}

}  // namespace

int Subroutines::frame_bytes() const {
  return header + (room_vectors() + target_.addends * (factors_of_pass * n_ + blocking_.sums_vectors)) *
                      vector_bytes();
}

std::shared_ptr<const FormulaCode> Subroutines::compile_pack(Pack formulas, const DigitForm& form) const {
  return published(std::make_shared<FormulaRoutine>(*this, Steps::of_pack(formulas, target_), 1, form,
                                                    formulas[0]->invert),
                   prefix(), formulas.size() == 1 ? "formula" : "pack_of_" + std::to_string(formulas.size()));
}

std::shared_ptr<const FormulaCode> Subroutines::compile_batch(const Formula& formula,
                                                              const DigitForm& form) const {
  return published(std::make_shared<FormulaRoutine>(*this, Steps::of_batch(formula, target_), target_.width,
                                                    form, formula.invert),
                   prefix(), "batch");
}

}  // namespace esidh::fp_asm::lanes
