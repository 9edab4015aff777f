#pragma once

#include <dlfcn.h>

#include <array>
#include <string>
#include <vector>

// Calling into another project's shared library.

namespace esidh::bench {

/// A peer's functions take no lengths, so they only ever see these. It is a third more than the longest key,
/// that of a 4,096-bit prime.
inline constexpr std::size_t peer_buffer_size = 4096;
using PeerBuffer = std::array<unsigned char, peer_buffer_size>;

/// These throw Error. The library stays loaded for good: a threaded peer's workers may still be in its code.
void* open_peer_library(const std::string& path);
void require_peer_success(const std::string& path, int status);

template <class Function>
bool find_symbol(void* library, const std::string& name, Function& function) {
  function = reinterpret_cast<Function>(dlsym(library, name.c_str()));
  return function != nullptr;
}

/// Gives what stands before `ending` in the name of each of the library's own functions that ends so.
std::vector<std::string> symbol_prefixes(void* library, const std::string& ending);

}  // namespace esidh::bench
