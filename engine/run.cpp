#include "engine/run.hpp"

#include "core/formulas/edwards.hpp"

namespace esidh::engine {

core::Fp2 Run::element(std::size_t output, int index) const {
  return element_from(plan_->operations().field(), plan_->output(output), index);
}

core::XPoint<core::Fp2> Run::point(std::size_t output) const {
  if (plan_->operations().forms().chain == core::Form::edwards)
    return on_montgomery(core::YPoint<core::Fp2>{element(output, 0), element(output, 1)});
  return {element(output, 0), element(output, 1)};
}

core::Curve<core::Fp2> Run::curve(std::size_t output) const {
  return {element(output, 0), element(output, 1), element(output, 2)};
}

core::Fp Run::side_x() const {
  return {plan_->operations().field(), plan_->output(plan_->plan().graph.outputs.size() - 1)};
}

}  // namespace esidh::engine
