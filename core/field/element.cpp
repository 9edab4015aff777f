#include "core/field/element.hpp"

namespace esidh::core {
namespace {

bool is_square_in_fp_var(const Fp& a) {
  // Montgomery's factor is a square, so GMP can read the limbs where they are, and allocates nothing.
  mpz_t in_place;
  return mpz_jacobi(mpz_roinit_n(in_place, a.data(), a.field().limbs()), a.field().prime().get_mpz_t()) >= 0;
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

std::vector<std::uint8_t> written(const Fp2& a) {
  std::vector<std::uint8_t> bytes(2 * a.field().bytes());
  a.field().encode(bytes.data(), a.data(), 2);
  return bytes;
}

std::optional<Fp2> read_var(const Field& field, std::span<const std::uint8_t> bytes) {
  std::optional<Fp2> x(field);
  if (bytes.size() != 2 * field.bytes() || !field.decode_var(x->data(), bytes.data(), 2)) x.reset();
  return x;
}

Fp2 conjugate(const Fp2& a) { return complex(real(a), -imaginary(a)); }

Fp norm(const Fp2& a) { return square(real(a)) + square(imaginary(a)); }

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

Fp2 with_even_part(const Fp2& a) {
  std::array<std::uint8_t, sizeof(Limbs)> bytes;
  a.field().encode(bytes.data(), selected(real(a).mask_if_zero(), imaginary(a), real(a)).data(), 1);
  return selected(mask_of(bytes[0] & 1U), -a, a);
}

bool is_square_var(const Fp2& a) { return is_square_in_fp_var(norm(a)); }

}  // namespace esidh::core
