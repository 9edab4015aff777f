#include "cli/key_files.hpp"

#include <algorithm>
#include <filesystem>
#include <random>
#include <utility>

#include "cli/hex.hpp"
#include "protocol/loaded_parameters.hpp"
#include "protocol/roles.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace esidh::cli {
namespace {

namespace fs = std::filesystem;

/// Can put a file back as it is now, or remove it if there is none now. The old contents wait under a
/// second name, so that going back needs no room on the disk.
class Checkpoint {
 public:
  explicit Checkpoint(const std::string& path) : file_(support::resolved(path)) {
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(file_, error))) return;
    spare_ = file_.parent_path() / fmt::format(".esidh-{:08x}.old", std::random_device{}());
    fs::create_hard_link(file_, spare_, error);
    if (error) fs::copy_file(file_, spare_, error);  // FAT has no links.
    if (error) {
      const std::string reason = error.message();
      fs::remove(spare_, error);
      support::fail_input("cannot keep {} safe while replacing it: {}; choose another place",
                          support::in_quotes(path), reason);
    }
  }
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  ~Checkpoint() {
    std::error_code ignored;
    if (!spare_.empty()) fs::remove(spare_, ignored);
  }

  /// If even this fails, the old contents stay under their second name.
  void roll_back() {
    std::error_code ignored;
    if (!spare_.empty()) {
      fs::rename(std::exchange(spare_, {}), file_, ignored);
    } else if (fs::is_regular_file(fs::symlink_status(file_, ignored))) {
      fs::remove(file_, ignored);
    }
  }

 private:
  fs::path file_;
  fs::path spare_;
};

}  // namespace

Bytes read_key(const std::string& path, std::string_view what, std::size_t size,
               std::optional<std::size_t> shortest) {
  std::string contents = support::read_file(path, what);
  const WipeAtExit wipe(contents);
  return decode_key(contents, size, fmt::format("the {} {}", what, support::in_quotes(path)), shortest);
}

void write_key(const std::string& path, const Bytes& key, support::WriteMode mode) {
  std::string line = to_hex(key);
  const WipeAtExit wipe(line);
  line += '\n';
  support::write_file(path, line, mode);
}

Bytes read_public_key(const std::string& path, const Context& context, Role owner) {
  return read_key(path, "public key", context.public_key_size(owner));
}

Secret read_secret(const std::string& path, const Context& context, Role role) {
  // Other libraries draw secrets below a power of 2, which can save a byte, and may pad them to whole words.
  const std::size_t size = context.secret_size(role);
  const core::Factored degree{protocol::set_of(context.parameters()).degree(protocol::party_of(role))};
  const std::size_t shortest =
      context.ecdh_secret_size() > 0 ? size : (core::bit_length(degree.value()) + 6) / 8;
  Bytes bytes = read_key(path, "secret", size, shortest);
  const WipeAtExit wipe(bytes);
  return Secret(bytes);
}

KeyPairFiles::KeyPairFiles(std::string secret_path, std::string public_path, bool overwrite)
    : secret_path_(std::move(secret_path)), public_path_(std::move(public_path)), overwrite_(overwrite) {
  support::require_writable(secret_path_, overwrite_);
  support::require_writable(public_path_, overwrite_);
}

void KeyPairFiles::write(const Secret& secret, std::size_t secret_size, const Bytes& public_key) const {
  Bytes padded(secret_size);
  const WipeAtExit wipe(padded);
  std::copy_n(secret.bytes().begin(), std::min(secret_size, secret.bytes().size()), padded.begin());

  // The public key goes first, so that no secret ever needs a second name.
  Checkpoint checkpoint(public_path_);
  write_key(public_path_, public_key, {.overwrite = overwrite_});
  try {
    require_distinct();  // A file system that ignores case shows it only now.
    write_key(secret_path_, padded, {.overwrite = overwrite_, .secret = true});
  } catch (...) {
    checkpoint.roll_back();
    throw;
  }
}

void KeyPairFiles::require_distinct() const {
  if (support::would_clash(secret_path_, public_path_)) {
    support::fail_input("the secret and the public key would both go to {}; name two files",
                        support::in_quotes(public_path_));
  }
}

}  // namespace esidh::cli
