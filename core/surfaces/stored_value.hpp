#pragma once

#include <utility>
#include <vector>

#include "core/compiler/program.hpp"
#include "core/field/element.hpp"
#include "core/fp_asm/batch_layout.hpp"
#include "core/surfaces/layout.hpp"

namespace esidh::core {

/// A value of dimension two in the working form, for programs that run outside a plan. It is wiped when it
/// goes.
class StoredValue {
 public:
  StoredValue(const Field& field, std::size_t limbs) : field_(&field), limbs_(limbs) {}
  StoredValue(const StoredValue&) = default;
  StoredValue(StoredValue&&) = default;
  StoredValue& operator=(StoredValue other) noexcept {
    field_ = other.field_;
    limbs_.swap(other.limbs_);
    return *this;
  }
  ~StoredValue() { wipe(limbs_.data(), limbs_.size() * sizeof(Limb)); }

  template <class Value>
  static StoredValue of(const Field& field, const Value& value) {
    StoredValue stored(field, field.working_limbs(sizeof(Value) / sizeof(Fp2)));
    int next = 0;
    std::array<Limb, fp_asm::max_element_limbs> limbs;
    for_each_element(value, [&](const Fp2& element) {
      store(limbs.data(), element);
      const auto [item, start] = stored.place_of(next++, lies_in_rows<Value>);
      item.write(stored.data() + start, limbs.data(), field.working_limbs());
    });
    return stored;
  }

  template <class Value>
  [[nodiscard]] Value as() const {
    int next = 0;
    std::array<Limb, fp_asm::max_element_limbs> limbs;
    return read_value<Value>([&] {
      const auto [item, start] = place_of(next++, lies_in_rows<Value>);
      return element_from(*field_, item.read(limbs.data(), &limbs_[start], field_->working_limbs()));
    });
  }

  /// Replaces this value by the result of a program on it and on a second.
  void update(const Program& program, const StoredValue& second) {
    // The program works behind the value, in room that stays for the next call.
    const std::size_t room = field_->working_limbs(two_pairs_elements);
    if (limbs_.size() < room + program.work_limbs()) {
      StoredValue larger(*field_, room + program.work_limbs());
      copy_to(larger.data());
      *this = std::move(larger);
    }
    program.update(data(), data() + room, second.limbs_.data());
  }

  /// Returns the end of what it wrote.
  Limb* copy_to(Limb* out) const {
    return std::copy_n(limbs_.begin(), std::min(limbs_.size(), field_->working_limbs(two_pairs_elements)),
                       out);
  }
  [[nodiscard]] const Field& field() const { return *field_; }
  [[nodiscard]] Limb* data() { return limbs_.data(); }

 private:
  [[nodiscard]] std::pair<fp_asm::BatchItem, std::size_t> place_of(int element, bool in_rows) const {
    const int width = in_rows ? field_->form().width() : 1;
    return {{element % width, width}, field_->working_limbs(element - element % width)};
  }

  const Field* field_;
  std::vector<Limb> limbs_;
};

}  // namespace esidh::core
