#include "core/compiler/lockstep.hpp"

#include <memory>

#include "core/fp_asm/batch_layout.hpp"

namespace esidh::core {

Lockstep::Lockstep(const Field& field, std::size_t items, int places,
                   std::initializer_list<const Program*> programs)
    : field_(field),
      items_(static_cast<int>(items)),
      lanes_(fp_asm::fills_batch(items, field.batch_items()) ? field.batch_items() : 1),
      places_(places) {
  constexpr std::size_t cache_line = 64;
  std::size_t scratch = 0;
  for (const Program* program : programs)
    scratch = std::max(scratch, lanes_ > 1 ? program->batch_code()->scratch_limbs : program->scratch_limbs());
  const std::size_t bytes = (field.working_limbs(places) * std::max(items_, lanes_) + scratch) * sizeof(Limb);
  std::size_t room = bytes + cache_line;
  memory_.resize(room / sizeof(Limb));
  void* start = memory_.data();
  start_ = static_cast<Limb*>(std::align(cache_line, bytes, start, room));
}

Lockstep::~Lockstep() { wipe(memory_.data(), memory_.size() * sizeof(Limb)); }

Limb* Lockstep::start_of(int item, int place) const {
  return start_ + field_.working_limbs(item * places_ + place * lanes_);
}

void Lockstep::set(int item, int place, const Fp2& element) {
  if (lanes_ == 1) return field_.form().store(start_of(item, place), element.data());
  std::array<Limb, fp_asm::max_element_limbs> own;
  store(own.data(), element);
  fp_asm::BatchItem{item, lanes_}.write(start_of(0, place), own.data(), field_.working_limbs());
}

Fp2 Lockstep::get(int item, int place) const {
  if (lanes_ == 1) return element_from(field_, start_of(item, place));
  std::array<Limb, fp_asm::max_element_limbs> own;
  return element_from(
      field_, fp_asm::BatchItem{item, lanes_}.read(own.data(), start_of(0, place), field_.working_limbs()));
}

void Lockstep::run(const Program& program, int result,
                   const std::array<int, Program::max_arguments>& arguments) {
  const auto [a, b, c] = arguments;
  const int runs = lanes_ > 1 ? 1 : items_;
  std::array<Program::Call, fp_asm::max_width> calls;
  for (int item = 0; item < runs; ++item) {
    calls[item] = {start_of(item, result),
                   {start_of(item, a), start_of(item, b), start_of(item, c)},
                   start_of(std::max(items_, lanes_), 0)};
  }
  lanes_ > 1 ? program.batch_code()->run(calls.data()) : program.run_together(std::span(calls).first(runs));
}

void Lockstep::swap(int first, int second, int count, std::span<const Limb> masks) {
  for (int item = 0; item < (lanes_ > 1 ? 1 : items_); ++item) {
    Limb* const a = start_of(item, first);
    Limb* const b = start_of(item, second);
    swap_by_masks(a, b, a, b, field_.working_limbs(count) * lanes_, masks.subspan(item, lanes_));
  }
}

}  // namespace esidh::core
