#include "core/field/square_root.hpp"

#include <array>

namespace esidh::core {

Fp raised(const Fp& a) {
  const Field& field = a.field();
  const fp_asm::Routines& routines = field.routines();
  // Products of elements below 2p are below 2p, so only the last is reduced.
  std::array<Limbs, RootPower::places> places;
  a.store(places[0].data());
  Limb* const power =
      places
          .at(field.root_power().run([&](int out, int first, int second) {
            (first == second ? routines.fp.sqr : routines.fp.mul)(places[out].data(), places[first].data(),
                                                                  places[second].data(), nullptr, routines);
          }))
          .data();
  return {field, power};
}

void PendingRoot::take_first_power(const Fp& power) {
  const Fp half(a_.field(), a_.field().half());
  base_ = selected(imaginary(a_).mask_if_zero(), real(a_), (real(a_) + base_ * power) * half);
}

Fp2 PendingRoot::root_by_second_power(const Fp& power) const {
  const Fp root = base_ * power;
  // The power times the root is 1 or -1, so the power is the root's inverse up to that sign.
  const Fp other = imaginary(a_) * Fp(a_.field(), a_.field().half()) * square(power) * root;
  return selected((square(root) - base_).mask_if_zero(), complex(root, other), complex(other, root));
}

Fp2 square_root(const Fp2& a) {
  PendingRoot pending(a);
  pending.take_first_power(raised(pending.base()));
  return pending.root_by_second_power(raised(pending.base()));
}

std::optional<Fp2> square_root_var(const Fp2& a) {
  return is_square_var(a) ? std::optional(square_root(a)) : std::nullopt;
}

}  // namespace esidh::core
