#include "bench/peers/peer_library.hpp"

#include <algorithm>
#include <cassert>
#include <filesystem>

#include "support/errors.hpp"

namespace esidh::bench {

void fill_buffer(PeerBuffer& buffer, std::span<const std::uint8_t> bytes) {
  assert(bytes.size() <= buffer.size());
  std::fill(std::copy(bytes.begin(), bytes.end(), buffer.begin()), buffer.end(), 0);
}

void* open_peer_library(const std::string& path) {
  // dlopen looks for a bare name on the system's library path only.
  std::error_code ignored;
  const std::string file =
      std::filesystem::exists(path, ignored) ? std::filesystem::absolute(path).string() : path;
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) {
    support::fail_input("cannot load peer {} ({}); give a shared library built for this machine", path,
                        dlerror());
  }
  return library;
}

void require_peer_success(const std::string& path, int status) {
  if (status != 0)
    support::refuse("peer {} returned {} on valid input; check how it was built", path, status);
}

Context open_for_trials(const Parameters& parameters) {
  return Context(parameters, {.cores = 1, .schedule = Schedule::per_curve});
}

}  // namespace esidh::bench
