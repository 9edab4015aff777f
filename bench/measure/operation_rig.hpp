#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "protocol/setting.hpp"

namespace esidh::bench {

/// Something that can be timed in a loop.
struct Operation {
  std::string name;
  std::function<void(std::size_t times)> repeat;
  /// This is its built-in cost on a back end without lanes. It is 0 if it has none.
  double builtin_ns = 0;
  double limb_products = 0;  ///< Counted; 0 if it has none to speak of.
};

/// Every field and curve operation of one prime, ready to be called in a timing loop. The operands are
/// random elements: no routine's time depends on its values.
class OperationRig {
 public:
  OperationRig(const protocol::Setting& setting, Backend backend);

  /// Named like "fp2_mul", "ladder_add" or, with a degree, "evaluate_4". "isogeny_4" is construct and
  /// codomain.
  [[nodiscard]] const std::vector<Operation>& operations() const { return list_; }
  /// What one call of a curve operation executes. "ladder_finish" is counted, though it is not timed.
  [[nodiscard]] const core::FieldCounts& counts(const std::string& name) const { return counts_.at(name); }

 private:
  /// Gives the last operation the figures that follow from its counts in Fp2.
  void price_last(const core::FieldCounts& counts);
  void add_field_operations();
  void add_lane_operations();
  void add_curve_operations();

  protocol::CompiledSetting operations_;
  core::Program doubling_;  ///< Only an odd power of 2 has it among its operations.
  std::vector<core::Limb> a_, b_, c_, result_, scratch_;
  std::vector<Operation> list_;
  std::map<std::string, core::FieldCounts> counts_;
};

}  // namespace esidh::bench
