#include "cli/answers/known_answers.hpp"

#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>

#include "support/errors.hpp"

namespace esidh::cli {
namespace {

/// The generator behind NIST's files: CTR_DRBG of SP 800-90A on AES-256, with no derivation function and no
/// reseeding.
class NistGenerator {
 public:
  explicit NistGenerator(const Bytes& seed) {
    assert(seed.size() == state_.size());
    generate({});
    for (std::size_t i = 0; i < state_.size(); ++i) state_[i] ^= seed[i];
  }

  /// The output takes whole blocks of the key stream, and the three after them are the next state.
  void generate(std::span<std::uint8_t> out) {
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

 private:
  static constexpr std::size_t key_size = 32;
  static constexpr std::size_t block_size = 16;

  std::array<std::uint8_t, KnownAnswer::seed_size> state_{};  ///< The key, then the counter.
};

}  // namespace

std::vector<std::string_view> differing_fields_var(Kem& kem, const KnownAnswer& record) {
  NistGenerator generator(record.seed);
  const Kem::Random random = [&](std::span<std::uint8_t> out) { generator.generate(out); };
  const auto [public_key, secret_key] = kem.keygen(random);
  const auto [ciphertext, sent] = kem.encapsulate(public_key, random);
  const Secret received = kem.decapsulate(secret_key.bytes(), ciphertext);

  using std::ranges::equal;
  std::vector<std::string_view> fields;
  if (public_key != record.pk) fields.emplace_back("pk");
  if (!equal(secret_key.bytes(), record.sk)) fields.emplace_back("sk");
  if (ciphertext != record.ct) fields.emplace_back("ct");
  if (!equal(sent.bytes(), record.ss) || !equal(received.bytes(), record.ss)) fields.emplace_back("ss");
  return fields;
}

}  // namespace esidh::cli
