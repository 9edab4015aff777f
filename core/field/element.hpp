#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "core/field/field.hpp"
#include "core/field/inversion.hpp"
#include "core/numbers/integers.hpp"

namespace esidh::core {

/// An element of Fp (one part) or Fp2 (two) that computes at once and is always below p. It serves set-up
/// and checks; the protocols run the same formulas as compiled programs (program.hpp).
template <int Parts>
class Element {
 public:
  /// Makes a placeholder that may only be assigned to.
  Element() = default;
  /// Makes zero.
  explicit Element(const Field& field) : field_(&field) { std::fill_n(data(), size(), 0); }
  /// Reads limbs that are within Bounds::at_rest.
  Element(const Field& field, const Limb* limbs) : field_(&field) {
    arithmetic().reduce(data(), limbs, nullptr, field.multiple(1), field.routines());
  }
  // Most primes fill a small part of the room, so only that part is ever written or read.
  Element(const Element& other) : field_(other.field_) { std::copy_n(other.data(), size(), data()); }
  Element& operator=(const Element& other) {
    field_ = other.field_;
    if (this != &other) std::copy_n(other.data(), size(), data());
    return *this;
  }

  [[nodiscard]] const Field& field() const { return *field_; }
  [[nodiscard]] Limb* data() { return limbs_.data(); }
  [[nodiscard]] const Limb* data() const { return limbs_.data(); }
  /// Copies the limbs to `out`, and returns their end.
  Limb* store(Limb* out) const { return std::copy_n(data(), size(), out); }

  [[nodiscard]] bool is_zero_var() const {
    return std::all_of(data(), data() + size(), [](Limb limb) { return limb == 0; });
  }
  /// All ones if it is zero, and else 0.
  [[nodiscard]] Limb mask_if_zero() const { return core::mask_if_zero({data(), data() + size()}); }
  /// The time shows only the answer.
  [[nodiscard]] bool shows_zero() const { return declassified(mask_if_zero() != 0); }
  [[nodiscard]] bool equals_var(const Element& other) const {
    return std::equal(data(), data() + size(), other.data());
  }

  friend Element operator+(const Element& a, const Element& b) { return a.apply(a.arithmetic().add, b, 0); }
  friend Element operator-(const Element& a, const Element& b) { return a.apply(a.arithmetic().sub, b, 1); }
  friend Element operator-(const Element& a) { return Element(a.field()) - a; }
  friend Element operator*(const Element& a, const Element& b) { return a.apply(a.arithmetic().mul, b, 2); }
  friend Element square(const Element& a) { return a.apply(a.arithmetic().sqr, a, 1); }
  /// The inverse of 0 is 0.
  friend Element inverse(const Element& a) { return a.apply(Parts == 1 ? invert_fp : invert_fp2, a, 0); }

 private:
  [[nodiscard]] int size() const { return field_ == nullptr ? 0 : Parts * field_->limbs(); }
  [[nodiscard]] const fp_asm::Arithmetic& arithmetic() const {
    return Parts == 1 ? field_->routines().fp : field_->routines().fp2;
  }

  /// On operands below p every routine stays below 2p, so one conditional subtraction is enough.
  [[nodiscard]] Element apply(fp_asm::Routine routine, const Element& other, int multiple) const {
    Element result;
    result.field_ = field_;
    routine(result.data(), data(), other.data(), field_->multiple(multiple), field_->routines());
    arithmetic().reduce(result.data(), result.data(), nullptr, field_->multiple(1), field_->routines());
    return result;
  }

  const Field* field_ = nullptr;
  std::array<Limb, std::size_t{Parts} * max_limbs> limbs_;
};

using Fp = Element<1>;
using Fp2 = Element<2>;

Fp2 one(const Field& field);
Fp fp_var(const Field& field, const mpz_class& value);
Fp2 fp2_var(const Field& field, const Gaussian& value);
Gaussian to_gaussian_var(const Fp2& a);
/// The bytes that a public key has for it.
std::vector<std::uint8_t> written(const Fp2& a);
/// The way back. Gives nothing for another length, or for a coordinate that is not below p.
std::optional<Fp2> read_var(const Field& field, std::span<const std::uint8_t> bytes);

Fp real(const Fp2& a);
Fp imaginary(const Fp2& a);
Fp2 complex(const Fp& real_part, const Fp& imaginary_part);

Fp2 conjugate(const Fp2& a);
Fp norm(const Fp2& a);

/// Writes an element in the working form, and returns the end of what it wrote.
inline Limb* store(Limb* out, const Fp2& a) {
  a.field().form().store(out, a.data());
  return out + a.field().working_limbs();
}
/// Reads element `index` of a program's result.
inline Fp2 element_from(const Field& field, const Limb* in, int index = 0) {
  Fp2 element(field);
  field.form().load(element.data(), in + field.working_limbs(index));
  return element;
}

/// Computes a^n for n >= 1.
template <class F>
F power_var(const F& a, const mpz_class& n) {
  F power = a;
  for (int bit = bit_length(n) - 2; bit >= 0; --bit) {
    power = square(power);
    if (mpz_tstbit(n.get_mpz_t(), bit) != 0) power = power * a;
  }
  return power;
}

/// These are faster than inverse(), for public elements. The inverse of 0 is 0.
Fp inverse_var(const Fp& a);
Fp2 inverse_var(const Fp2& a);

/// Inverts non-zero elements with one inversion and 3M each.
void invert_all(std::vector<Fp2>& elements);

/// Gives a where the mask is all ones, and b where it is 0.
template <int Parts>
Element<Parts> selected(Limb mask, const Element<Parts>& a, Element<Parts> b) {
  select(b.data(), a.data(), b.data(), mask, std::size_t{Parts} * a.field().limbs());
  return b;
}

bool is_square_var(const Fp2& a);
/// A root of a square. For any other element the result means nothing.
Fp2 square_root(const Fp2& a);
std::optional<Fp2> square_root_var(const Fp2& a);
/// Of a and -a, the one whose real part, or failing that whose imaginary part, is even.
Fp2 with_even_part(const Fp2& a);

}  // namespace esidh::core
