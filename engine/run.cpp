#include "engine/run.hpp"

#include "core/formulas/edwards.hpp"
#include "core/fp_asm/batch_layout.hpp"

namespace esidh::engine {

const core::Limb* Run::read(core::Limb* copy, std::size_t output, int index, std::size_t limbs) const {
  const fp_asm::BatchItem own{item, plan_->workspace().items()};
  return own.read(copy, plan_->output(output) + index * limbs * own.items, limbs);
}

core::Fp2 Run::element(std::size_t output, int index) const {
  const core::Field& field = plan_->operations().field();
  std::array<core::Limb, fp_asm::max_element_limbs> copy;
  return element_from(field, read(copy.data(), output, index, field.working_limbs()));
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
  const core::Field& field = plan_->operations().field();
  core::Limbs copy;
  return {field, read(copy.data(), plan_->plan().graph.outputs.size() - 1, 0, field.limbs())};
}

}  // namespace esidh::engine
