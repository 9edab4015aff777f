#pragma once

#include <string>
#include <string_view>

#include "esidh/context.hpp"
#include "support/files.hpp"

namespace esidh::cli {

// All of these throw Error.

/// A key or a ciphertext of `size` bytes. `what` names it in errors ("public key").
/// `shortest` is as for decode_key().
Bytes read_key(const std::string& path, std::string_view what, std::size_t size,
               std::optional<std::size_t> shortest = {});
void write_key(const std::string& path, const Bytes& key, support::WriteMode mode);

Bytes read_public_key(const std::string& path, const Context& context, Role owner);
Secret read_secret(const std::string& path, const Context& context, Role role);

/// The two files of a key pair, which are written both or not at all.
class KeyPairFiles {
 public:
  /// Checks now what can be checked before there is a key.
  KeyPairFiles(std::string secret_path, std::string public_path, bool overwrite);

  /// The secret is cut or padded to `secret_size` bytes, which must hold its value.
  void write(const Secret& secret, std::size_t secret_size, const Bytes& public_key) const;

 private:
  void require_distinct() const;

  std::string secret_path_;
  std::string public_path_;
  bool overwrite_;
};

}  // namespace esidh::cli
