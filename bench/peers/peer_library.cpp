#include "bench/peers/peer_library.hpp"

#include <link.h>

#include <filesystem>
#include <string_view>

#include "support/errors.hpp"

namespace esidh::bench {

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

std::vector<std::string> symbol_prefixes(void* library, const std::string& ending) {
  link_map* map = nullptr;
  if (dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&map)) != 0) return {};
  ElfW(Addr) address = 0;
  std::size_t size = 0;
  for (const ElfW(Dyn)* entry = map->l_ld; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB) address = entry->d_un.d_ptr;
    if (entry->d_tag == DT_STRSZ) size = entry->d_un.d_val;
  }
  // Some loaders leave this address relative to the library's base.
  if (address < map->l_addr) address += map->l_addr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ELF holds addresses as integers.
  const std::string_view names(reinterpret_cast<const char*>(address), size);

  std::vector<std::string> prefixes;
  const std::string last = ending + '\0';
  for (std::size_t at = names.find(last); at != names.npos; at = names.find(last, at + 1)) {
    const std::size_t start = names.rfind('\0', at) + 1;
    const std::string prefix(names.substr(start, at - start));
    if (dlsym(library, (prefix + ending).c_str()) != nullptr) prefixes.push_back(prefix);
  }
  return prefixes;
}

}  // namespace esidh::bench
