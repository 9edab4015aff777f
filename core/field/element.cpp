#include "core/field/element.hpp"

namespace esidh::core {
namespace {

Fp norm(const Fp2& a) { return square(real(a)) + square(imaginary(a)); }

bool is_square_in_fp_var(const Fp& a) {
  // Montgomery's factor is a square, so GMP can read the limbs where they are, and allocates nothing.
  mpz_t in_place;
  return mpz_jacobi(mpz_roinit_n(in_place, a.data(), a.field().limbs()), a.field().prime().get_mpz_t()) >= 0;
}

/// a^((p+1)/4): a root of a or of -a, whichever is a square.
Fp root_up_to_sign(const Fp& a) {
  // The exponent is public. It is cut into windows that start and end with a 1.
  constexpr int window = 4;
  const mpz_class exponent = (a.field().prime() + 1) / 4;
  std::array<Fp, 1 << (window - 1)> odd_powers;
  odd_powers[0] = a;
  const Fp squared = square(a);
  for (std::size_t i = 1; i < odd_powers.size(); ++i) odd_powers[i] = odd_powers[i - 1] * squared;
  Fp power(a.field(), a.field().one());
  for (int top = bit_length(exponent) - 1; top >= 0;) {
    const bool is_set = mpz_tstbit(exponent.get_mpz_t(), top) != 0;
    const int bottom =
        is_set ? static_cast<int>(mpz_scan1(exponent.get_mpz_t(), std::max(top - window + 1, 0))) : top;
    int digit = 0;
    for (; top >= bottom; --top) {
      power = square(power);
      digit = 2 * digit + mpz_tstbit(exponent.get_mpz_t(), top);
    }
    if (is_set) power = power * odd_powers.at(digit / 2);
  }
  return power;
}

}  // namespace

Fp2 one(const Field& field) {
  Fp2 element(field);
  std::copy_n(field.one(), field.limbs(), element.data());
  return element;
}

Fp fp_var(const Field& field, const mpz_class& value) {
  Fp element(field);
  field.from_integer_var(element.data(), value);
  return element;
}

Fp2 fp2_var(const Field& field, const Gaussian& value) {
  return complex(fp_var(field, value.real), fp_var(field, value.imaginary));
}

Gaussian to_gaussian_var(const Fp2& a) {
  return {a.field().to_integer_var(real(a).data()), a.field().to_integer_var(imaginary(a).data())};
}

Fp real(const Fp2& a) { return {a.field(), a.data()}; }

Fp imaginary(const Fp2& a) { return {a.field(), a.data() + a.field().limbs()}; }

Fp2 complex(const Fp& real_part, const Fp& imaginary_part) {
  Fp2 element(real_part.field());
  imaginary_part.store(real_part.store(element.data()));
  return element;
}

Fp2 conjugate(const Fp2& a) { return complex(real(a), -imaginary(a)); }

Fp inverse_var(const Fp& a) {
  return fp_var(a.field(), inverse_modulo(a.field().to_integer_var(a.data()), a.field().prime()));
}

Fp2 inverse_var(const Fp2& a) {
  const Fp scale = inverse_var(norm(a));
  return complex(real(a) * scale, -imaginary(a) * scale);
}

void invert_all(std::vector<Fp2>& elements) {
  std::vector<Fp2> prefixes{elements.front()};
  prefixes.reserve(elements.size());
  for (std::size_t i = 1; i < elements.size(); ++i) prefixes.push_back(prefixes.back() * elements[i]);
  Fp2 rest = inverse(prefixes.back());
  for (std::size_t i = elements.size() - 1; i > 0; --i) {
    const Fp2 inverted = rest * prefixes[i - 1];
    rest = rest * elements[i];
    elements[i] = inverted;
  }
  elements.front() = rest;
}

bool is_square_var(const Fp2& a) { return is_square_in_fp_var(norm(a)); }

Fp2 square_root(const Fp2& a) {
  // (x + y i)^2 = a has x^2 = (real + n)/2 and y^2 = -(real - n)/2, for a root n of the norm.
  const Fp half = fp_var(a.field(), (a.field().prime() + 1) / 2);
  const Fp target =
      selected(imaginary(a).mask_if_zero(), real(a), (real(a) + root_up_to_sign(norm(a))) * half);
  const Fp root = root_up_to_sign(target);
  const Fp other = imaginary(a) * half * inverse(root);
  return selected((square(root) - target).mask_if_zero(), complex(root, other), complex(other, root));
}

std::optional<Fp2> square_root_var(const Fp2& a) {
  return is_square_var(a) ? std::optional(square_root(a)) : std::nullopt;
}

}  // namespace esidh::core
