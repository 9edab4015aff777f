#include "esidh/kem.hpp"

#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <algorithm>
#include <initializer_list>
#include <memory>

#include "core/numbers/constant_time.hpp"
#include "esidh/keys/random.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "support/boundary.hpp"
#include "support/errors.hpp"

namespace esidh {
namespace {

using detail::bytes_for;
using detail::keep_low_bits;
using Input = std::span<const std::uint8_t>;
using Output = std::span<std::uint8_t>;

/// Room for a secret, wiped when it goes.
struct Scratch {
  explicit Scratch(std::size_t size) : bytes(size) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { core::wipe(bytes.data(), bytes.size()); }

  Bytes bytes;
};

/// SIKE's choice on its four primes, by their 64-bit words, so that an eSIDH prime has its rival's.
std::size_t message_size(int prime_bits) {
  if (prime_bits <= 7 * 64) return 16;
  return prime_bits <= 10 * 64 ? 24 : 32;
}

/// Secrets are drawn below the largest power of 2 that does not exceed the degree. This is its exponent.
int secret_bits(const Parameters& parameters, Role role) {
  const core::Factored degree = {protocol::set_of(parameters).degree(protocol::party_of(role))};
  return core::bit_length(degree.value()) - 1;
}

/// It carries what the caller's generator threw, which is no fault of ours, back to the caller unchanged.
struct GeneratorFailed : std::nested_exception {};

void draw(const Kem::Random& random, Output out) {
  if (!random) return detail::fill_randomly(out);
  try {
    random(out);
  } catch (const std::exception&) {
    throw GeneratorFailed();
  }
}

/// Hashes the parts, end to end. OpenSSL wipes the state as it frees it.
void shake256(Output out, std::initializer_list<Input> parts) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  bool sound = state && EVP_DigestInit_ex(state.get(), EVP_shake256(), nullptr) == 1;
  for (const Input part : parts)
    sound = sound && EVP_DigestUpdate(state.get(), part.data(), part.size()) == 1;
  sound = sound && EVP_DigestFinalXOF(state.get(), out.data(), out.size()) == 1;
  core::wipe_stack();
  if (!sound) support::fail_input("SHAKE256 failed; check OpenSSL's configuration");
}

/// SIKE's G: the secret of Alice's that a message stands for.
Secret ephemeral_secret(Input message, Input public_key, int bits) {
  Scratch secret(bytes_for(bits));
  shake256(secret.bytes, {message, public_key});
  keep_low_bits(secret.bytes, bits);
  return Secret(secret.bytes);
}

/// out = text xor F(j), which both hides a message and recovers it.
void apply_pad(Output out, Input text, Input j_invariant) {
  shake256(out, {j_invariant});
  for (std::size_t i = 0; i < out.size(); ++i) out[i] ^= text[i];
}

/// SIKE's H.
Secret shared_secret(Input message, Input ciphertext) {
  Scratch shared(message.size());
  shake256(shared.bytes, {message, ciphertext});
  return Secret(shared.bytes);
}

/// Gives all ones if they are equal. They must have the same length.
core::Limb mask_if_same(Input a, Input b) {
  return core::mask_if_equal(static_cast<unsigned>(CRYPTO_memcmp(a.data(), b.data(), a.size())), 0);
}

void require_length(Input given, std::size_t size, std::string_view what) {
  if (given.size() == size) return;
  support::refuse(
      "the {} has the wrong length: {} bytes, not {}; check that it is whole, and the parameter set", what,
      given.size(), size);
}

template <class Byte>
struct SecretKeyParts {
  SecretKeyParts(std::span<Byte> key, const Kem::Sizes& sizes) {
    require_length(key, sizes.secret_key, "secret key");
    rejection = key.first(sizes.shared);
    bob = key.subspan(sizes.shared, key.size() - sizes.shared - sizes.public_key);
    public_key = key.last(sizes.public_key);
  }

  std::span<Byte> rejection;
  std::span<Byte> bob;
  std::span<Byte> public_key;
};

/// It tells secret keys apart, and shows no more of one than its public key does.
template <class Byte>
std::array<std::uint8_t, 32> digest_of(const SecretKeyParts<Byte>& key) {
  std::array<std::uint8_t, 32> digest{};
  shake256(digest, {key.bob, key.public_key});
  return digest;
}

}  // namespace

bool Kem::supports(const Parameters& parameters) {
  const auto& description = protocol::set_of(parameters).description();
  return description.design == core::Design::sike && !description.ecdh;
}

Kem::Sizes Kem::sizes_for(const Parameters& parameters) try {
  if (!supports(parameters)) {
    support::fail_input(
        "SIKE is not defined on {}, whose secrets follow rules of their own; choose an SIDH or eSIDH set, "
        "such as p751",
        parameters.name());
  }
  const std::size_t key = bytes_for(parameters.prime_bits()) * 2 * protocol::public_key_elements;
  const std::size_t message = message_size(parameters.prime_bits());
  return {.public_key = key,
          .secret_key = message + bytes_for(secret_bits(parameters, Role::bob)) + key,
          .ciphertext = key + message,
          .shared = message};
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Kem::Kem(Context& context) try
    : context_(&context),
      sizes_(sizes_for(context.parameters())),
      alice_bits_(secret_bits(context.parameters(), Role::alice)),
      bob_bits_(secret_bits(context.parameters(), Role::bob)) {
  if (context.options().compress)
    support::fail_input("SIKE has no compressed keys here; leave out the option compress");
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Kem::KeyPair Kem::keygen(const Random& random) try {
  Scratch secret_key(sizes_.secret_key);
  const SecretKeyParts key(Output(secret_key.bytes), sizes_);
  draw(random, key.rejection);
  draw(random, key.bob);
  keep_low_bits(key.bob, bob_bits_);
  context_->keygen(Role::bob, key.bob, key.public_key);
  context_->sound_secret_key() = digest_of(key);
  return {Bytes(key.public_key.begin(), key.public_key.end()), Secret(secret_key.bytes)};
} catch (const GeneratorFailed& failure) {
  failure.rethrow_nested();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Kem::Encapsulation Kem::encapsulate(Input public_key, const Random& random) try {
  require_length(public_key, sizes_.public_key, "public key");
  Scratch message(sizes_.shared);
  draw(random, message.bytes);
  const Secret secret = ephemeral_secret(message.bytes, public_key, alice_bits_);

  Scratch j_invariant(context_->shared_size());
  Bytes ciphertext(sizes_.ciphertext);
  context_->respond(Role::alice, secret.bytes(), public_key, Output(ciphertext).first(sizes_.public_key),
                    j_invariant.bytes);
  apply_pad(Output(ciphertext).last(sizes_.shared), message.bytes, j_invariant.bytes);
  return {ciphertext, shared_secret(message.bytes, ciphertext)};
} catch (const GeneratorFailed& failure) {
  failure.rethrow_nested();
} catch (const std::exception&) {
  support::rethrow_as_error();
}

Secret Kem::decapsulate(Input secret_key, Input ciphertext) try {
  const SecretKeyParts key(secret_key, sizes_);
  require_length(ciphertext, sizes_.ciphertext, "ciphertext");
  if (context_->options().validate &&
      core::declassified(mask_if_same(context_->sound_secret_key(), digest_of(key)) == 0))
    validate_secret_key(secret_key);
  const Input sender_key = ciphertext.first(sizes_.public_key);

  Scratch j_invariant(context_->shared_size());
  try {
    context_->derive(Role::bob, key.bob, sender_key, j_invariant.bytes);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::refused) throw;
    // The sender's key is invalid. Anyone can see that from the ciphertext, so leaving early tells nothing.
    return shared_secret(key.rejection, ciphertext);
  }
  Scratch message(sizes_.shared);
  apply_pad(message.bytes, ciphertext.last(sizes_.shared), j_invariant.bytes);

  Scratch honest_key(sizes_.public_key);
  context_->keygen(Role::alice, ephemeral_secret(message.bytes, key.public_key, alice_bits_).bytes(),
                   honest_key.bytes);
  const core::Limb rejected = ~mask_if_same(honest_key.bytes, sender_key);
  for (std::size_t i = 0; i < sizes_.shared; ++i) {
    message.bytes[i] ^= (message.bytes[i] ^ key.rejection[i]) & rejected;
  }
  return shared_secret(message.bytes, ciphertext);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

void Kem::validate_secret_key(Input secret_key) try {
  const SecretKeyParts key(secret_key, sizes_);
  Bytes public_key(sizes_.public_key);
  context_->keygen(Role::bob, key.bob, public_key);
  if (core::declassified(mask_if_same(public_key, key.public_key) == 0)) {
    support::refuse(
        "the secret key is invalid: the public key in it is not that of its secret; check that it is "
        "undamaged, and the parameter set");
  }
  context_->sound_secret_key() = digest_of(key);
} catch (const std::exception&) {
  support::rethrow_as_error();
}

}  // namespace esidh
