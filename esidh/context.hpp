#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "esidh/error.hpp"
#include "esidh/export.hpp"
#include "esidh/options.hpp"
#include "esidh/parameters.hpp"
#include "esidh/secret.hpp"
#include "esidh/workbench.hpp"

namespace esidh {

using Bytes = std::vector<std::uint8_t>;

/// An item of a batch that was refused. Its result is all zeros.
struct BatchFailure {
  std::size_t index;
  Error error;
};

/// The kernels, tables, plans and workspace for one parameter set and one choice of options.
///
/// Opening does all the preparation, so open once and run many times. One thread at a time may use a
/// context; separate contexts are independent. Every call throws Error on bad input.
class ESIDH_API Context {
 public:
  explicit Context(const Parameters& parameters, const Options& options = {});
  Context(const Parameters& parameters, const Options& options, const Workbench& workbench);
  Context(Context&&) noexcept;
  Context& operator=(Context&&) noexcept;
  ~Context();

  [[nodiscard]] const Parameters& parameters() const;
  /// The options in force: nothing is automatic, and `cores` is the number planned for.
  [[nodiscard]] const Options& options() const;
  [[nodiscard]] const Workbench& workbench() const;
  /// The variant that batches run: the one asked for, or else the fastest on one core, where each item runs.
  [[nodiscard]] Variant batch_variant() const;
  /// The threads that the last computation really used; 0 before the first.
  [[nodiscard]] int threads_used() const;
  /// One line for each way in which the context falls short of what was asked, such as a smaller team, and
  /// for a warning about the key that validate() or compress() saw last. The set's own notices come first.
  [[nodiscard]] std::vector<std::string> notices() const;

  /// The bytes that hold any secret of this role.
  [[nodiscard]] std::size_t secret_size(Role role) const;
  [[nodiscard]] std::size_t public_key_size(Role owner) const;
  [[nodiscard]] std::size_t uncompressed_key_size() const;
  [[nodiscard]] std::size_t shared_size() const;
  /// In a hybrid set, the last bytes of a secret, which are the secret of ECDH. Otherwise 0.
  [[nodiscard]] std::size_t ecdh_secret_size() const;

  /// Uniform among the role's secrets, from the system's generator, in secret_size(role) bytes.
  [[nodiscard]] Secret random_secret(Role role) const;

  Bytes keygen(Role role, const Secret& secret);
  /// Gives no result unless the peer's key is valid, and nor do respond() and derive_batch(). Without the
  /// option `validate`, they check only its length and range, and refuse a degenerate one.
  Bytes derive(Role role, const Secret& secret, std::span<const std::uint8_t> peer_key);

  /// The same without allocating, unless keys are compressed. A secret is a little-endian integer of any
  /// length.
  void keygen(Role role, std::span<const std::uint8_t> secret, std::span<std::uint8_t> public_key);
  void derive(Role role, std::span<const std::uint8_t> secret, std::span<const std::uint8_t> peer_key,
              std::span<std::uint8_t> shared);

  /// keygen() and derive() with one secret, for the party that answers a key. The two are independent, so a
  /// team finishes them sooner together than in two calls.
  void respond(Role role, std::span<const std::uint8_t> secret, std::span<const std::uint8_t> peer_key,
               std::span<std::uint8_t> public_key, std::span<std::uint8_t> shared);

  /// `count` independent items of equal sizes, laid end to end, in the lanes and across the cores. A bad item
  /// spoils no other; they are returned in order. The first batch of each phase prepares its workspace.
  [[nodiscard]] std::vector<BatchFailure> keygen_batch(Role role, std::size_t count,
                                                       std::span<const std::uint8_t> secrets,
                                                       std::span<std::uint8_t> public_keys);
  [[nodiscard]] std::vector<BatchFailure> derive_batch(Role role, std::size_t count,
                                                       std::span<const std::uint8_t> secrets,
                                                       std::span<const std::uint8_t> peer_keys,
                                                       std::span<std::uint8_t> shared);

  /// Throws Error unless the key is a basis of the other party's torsion on a supersingular curve.
  void validate(Role owner, std::span<const std::uint8_t> public_key);

  /// Validates an uncompressed key, and converts it. The context must have the option `compress`.
  Bytes compress(Role owner, std::span<const std::uint8_t> public_key);

  /// A hybrid set's ECDH alone: the public key of a secret or, given a peer's key, the shared secret.
  Bytes ecdh(const Secret& secret, std::optional<std::span<const std::uint8_t>> peer_key = {});

 private:
  friend class Kem;
  /// A digest of the last secret key of SIKE that was made or found valid here. It is zeros before the first.
  std::array<std::uint8_t, 32>& sound_secret_key();

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace esidh
