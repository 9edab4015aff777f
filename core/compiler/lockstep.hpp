#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/compiler/program.hpp"
#include "core/field/element.hpp"

namespace esidh::core {

/// Runs the same programs on a few items, which share the lanes: as a batch if they nearly fill one, and
/// otherwise in packs. Each item has numbered *places* for elements in the working form. Everything here
/// takes constant time, and the memory is wiped at the end.
class Lockstep {
 public:
  /// It takes from one item up to the form's width. It will run only these programs.
  Lockstep(const Field& field, std::size_t items, int places, std::initializer_list<const Program*> programs);
  Lockstep(const Lockstep&) = delete;
  Lockstep& operator=(const Lockstep&) = delete;
  ~Lockstep();

  void set(int item, int place, const Fp2& element);
  [[nodiscard]] Fp2 get(int item, int place) const;

  /// The result and the arguments are the runs that start at these places.
  void run(const Program& program, int result, const std::array<int, Program::max_arguments>& arguments);
  /// Swaps two runs of `count` places, in each item whose mask is all ones. There is a mask for each lane.
  void swap(int first, int second, int count, std::span<const Limb> masks);

 private:
  /// In a batch, the item is 0.
  [[nodiscard]] Limb* start_of(int item, int place) const;

  const Field& field_;
  int items_;
  int lanes_;  ///< It is the items of the batch, or 1 if there is none.
  int places_;
  std::vector<Limb> memory_;
  Limb* start_;
};

/// Calls `use` with the first index and the size of each group of items that fills the lanes.
template <class Use>
void in_lane_groups(const Field& field, std::size_t items, Use use) {
  const auto width = static_cast<std::size_t>(field.form().width());
  for (std::size_t first = 0; first < items; first += width) use(first, std::min(width, items - first));
}

}  // namespace esidh::core
