#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "bench/measure/timing.hpp"
#include "esidh/detail/operations.hpp"

namespace esidh::bench {

/// Every field and curve operation of one prime, ready to be called in a timing loop. The operands are
/// random elements: no kernel's time depends on its values.
class OperationRig {
 public:
  OperationRig(const detail::Shape& shape, Backend backend);

  /// Named like "fp2_mul", "ladder_add" or, with a degree, "evaluate_4". "isogeny_4" is construct and
  /// codomain.
  [[nodiscard]] const std::vector<Job>& operations() const { return list_; }
  /// It must be there.
  [[nodiscard]] const Job& named(std::string_view name) const;
  /// What one call of a curve operation executes. "ladder_finish" is counted, though it is not timed.
  [[nodiscard]] const core::FieldCounts& counts(const std::string& name) const { return counts_.at(name); }

 private:
  void add_field_operations();
  void add_lane_operations();
  void add_curve_operations();

  detail::Operations operations_;
  core::Program doubling_;  ///< Only an odd power of 2 has it among its operations.
  std::vector<core::Limb> a_, b_, c_, result_, scratch_;
  std::vector<Job> list_;
  std::map<std::string, core::FieldCounts> counts_;
};

}  // namespace esidh::bench
