#include "cli/answers/known_answers.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <cassert>
#include <memory>

#include "support/errors.hpp"

namespace esidh::cli {

NistGenerator::NistGenerator(const Bytes& seed) {
  assert(seed.size() == state_.size());
  generate({});
  for (std::size_t i = 0; i < state_.size(); ++i) state_[i] ^= seed[i];
}

/// The output takes whole blocks of the key stream, and the three after them are the next state.
void NistGenerator::generate(std::span<std::uint8_t> out) {
  constexpr std::size_t key_size = 32;
  constexpr std::size_t block_size = 16;
  const std::size_t used = (out.size() + block_size - 1) / block_size * block_size;
  // The counter goes up before each block, so the stream's own first block is passed over.
  Bytes stream(block_size + used + state_.size());
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> aes(EVP_CIPHER_CTX_new(),
                                                                            EVP_CIPHER_CTX_free);
  int size = static_cast<int>(stream.size());
  if (!aes ||
      EVP_EncryptInit_ex(aes.get(), EVP_aes_256_ctr(), nullptr, state_.data(), &state_[key_size]) != 1 ||
      EVP_EncryptUpdate(aes.get(), stream.data(), &size, stream.data(), size) != 1) {
    support::fail_input("AES-256 failed; check OpenSSL's configuration");
  }
  std::copy_n(&stream[block_size], out.size(), out.begin());
  std::copy_n(&stream[block_size + used], state_.size(), state_.begin());
}

KnownAnswer answer_for_var(Kem& kem, const Bytes& seed) {
  NistGenerator generator(seed);
  const Kem::Random random = [&](std::span<std::uint8_t> out) { generator.generate(out); };
  const auto [public_key, secret_key] = kem.keygen(random);
  const auto [ciphertext, sent] = kem.encapsulate(public_key, random);
  const auto open = [](const Secret& secret) { return Bytes(secret.bytes().begin(), secret.bytes().end()); };
  return {seed, public_key, open(secret_key), ciphertext, open(sent)};
}

std::vector<std::string_view> differing_fields_var(Kem& kem, const KnownAnswer& record) {
  const KnownAnswer own = answer_for_var(kem, record.seed);
  std::vector<std::string_view> fields;
  if (own.pk != record.pk) fields.emplace_back("pk");
  if (own.sk != record.sk) fields.emplace_back("sk");
  if (own.ct != record.ct) fields.emplace_back("ct");
  if (own.ss != record.ss || !std::ranges::equal(kem.decapsulate(own.sk, own.ct).bytes(), record.ss))
    fields.emplace_back("ss");
  return fields;
}

}  // namespace esidh::cli
