#include "core/working_form.hpp"

#include "core/lanes.hpp"

namespace esidh::core {

Limb* store(Limb* out, const Fp2& a) {
  const Lanes* const lanes = a.field().lanes();
  if (lanes == nullptr) return a.store(out);
  lanes->unpack(out, lanes->packed(a).data());
  return out + a.field().working_limbs();
}

Fp2 element_from(const Field& field, const Limb* in, int index) {
  in += field.working_limbs(index);
  return field.lanes() != nullptr ? field.lanes()->read(in) : Fp2::of_constant(field, in);
}

}  // namespace esidh::core
