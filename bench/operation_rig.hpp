#pragma once

#include <functional>
#include <string>
#include <vector>

#include "esidh/detail/operations.hpp"

namespace esidh::bench {

/// Every field and curve operation of one prime, ready to be called in a timing loop. The operands are
/// random elements: no kernel's time depends on its values.
class OperationRig {
 public:
  struct Operation {
    /// "fp2_mul", "ladder_add" or, with a degree, "evaluate_4". "isogeny_4" is construct, then codomain.
    std::string name;
    std::function<void(std::size_t times)> repeat;
  };

  OperationRig(const detail::Shape& shape, Backend backend);

  [[nodiscard]] const std::vector<Operation>& operations() const { return list_; }

 private:
  void add_field_operations();
  void add_curve_operations();

  detail::Operations operations_;
  std::vector<core::Limb> a_, b_, c_, result_, scratch_;
  std::vector<Operation> list_;
};

}  // namespace esidh::bench
