#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "esidh/options.hpp"

namespace esidh::protocol {

enum class PhaseKind {
  keygen,
  agreement,
  ecdh,  ///< This is a hybrid's ECDH alone. It also runs beside the chains of the other two.
};

struct Phase {
  Role role;
  PhaseKind kind;
  std::string_view name;
};

/// These make a full exchange. Every list of four has this order.
inline constexpr std::array<Phase, 4> phases{{{Role::alice, PhaseKind::keygen, "alice_keygen"},
                                              {Role::bob, PhaseKind::keygen, "bob_keygen"},
                                              {Role::alice, PhaseKind::agreement, "alice_derive"},
                                              {Role::bob, PhaseKind::agreement, "bob_derive"}}};

constexpr std::size_t phase_index(Role role, PhaseKind kind) {
  return (kind == PhaseKind::keygen ? 0 : 2) + (role == Role::alice ? 0 : 1);
}

}  // namespace esidh::protocol
