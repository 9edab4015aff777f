#pragma once

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "core/basis.hpp"
#include "core/curve_programs.hpp"
#include "esidh/options.hpp"
#include "esidh/parameters.hpp"
#include "strategies/task_graph.hpp"

namespace esidh::detail {

/// The prime, the two parties' degrees, the curve model and the design: all that plans and costs depend on.
struct Shape {
  mpz_class prime;
  std::array<std::vector<core::PrimePower>, 2> degrees;
  Model model = Model::montgomery;
  core::Design design = core::Design::sike;
  int ecdh_bits = 0;  ///< Of a hybrid's second secret.
  bool compress = false;

  [[nodiscard]] std::vector<strategies::Part> parts(Role role) const;
  /// Throws Error if the model is no enumerator.
  [[nodiscard]] core::Forms forms() const;
};

Shape shape_of(const Parameters& parameters, Model model = Model::montgomery, bool compress = false);

/// A field, with the compiled formula of every operation that a plan for this shape can have.
class Operations {
 public:
  using Key = std::pair<strategies::Op, int>;  ///< With its degree.

  /// Throws Error if the CPU lacks the back end.
  Operations(Shape shape, Backend backend);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const core::Field& field() const { return field_; }
  /// The one in use, which is portable if the system refused generated code.
  [[nodiscard]] Backend backend() const;
  [[nodiscard]] bool fell_back() const { return backend() != wanted_; }

  /// Op::ladder_finish selects, and has a program only where the point then changes its form.
  [[nodiscard]] const std::map<Key, core::Program>& programs() const { return programs_; }
  [[nodiscard]] const core::Program& program(strategies::Op op, int degree = 0) const {
    return programs_.at({op, degree});
  }

 private:
  Shape shape_;
  Backend wanted_;
  core::Field field_;
  std::map<Key, core::Program> programs_;
};

}  // namespace esidh::detail
