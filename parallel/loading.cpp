#include "parallel/loading.hpp"

#include <dlfcn.h>
#include <link.h>
#include <omp.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <string>
#include <string_view>

// The runtime's constructor runs before ours, and nothing then remembers the mask that it has replaced. The
// only code of ours that runs earlier is the resolver of an indirect function, which the loader calls while
// it relocates us. No library is initialised by then, so CMakeLists.txt builds this file without sanitizers.

namespace esidh::parallel {
namespace {

constinit CpuSet mask_before_loading;
constinit bool was_given_back = false;

}  // namespace

const CpuSet* mask_given_back() { return was_given_back ? &mask_before_loading : nullptr; }

#ifdef __GLIBC__  // No other loader has indirect functions.
namespace {

/// Counts the program and the libraries that are linked to the OpenMP runtime. We are among them.
int users_of_runtime() {
  Dl_info runtime{};
  link_map* object = nullptr;
  if (dladdr1(reinterpret_cast<void*>(&omp_get_num_places), &runtime, reinterpret_cast<void**>(&object),
              RTLD_DL_LINKMAP) == 0) {
    return 0;
  }
  const std::string_view path = runtime.dli_fname;
  while (object->l_prev != nullptr) object = object->l_prev;
  int users = 0;
  for (; object != nullptr; object = object->l_next) {
    const char* names = nullptr;
    for (const ElfW(Dyn)* entry = object->l_ld; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader keeps this address as an integer.
      if (entry->d_tag == DT_STRTAB) names = reinterpret_cast<const char*>(entry->d_un.d_ptr);
    }
    for (const ElfW(Dyn)* entry = object->l_ld; names != nullptr && entry->d_tag != DT_NULL; ++entry) {
      if (entry->d_tag == DT_NEEDED && path.ends_with(std::string("/") + (names + entry->d_un.d_val)))
        ++users;
    }
  }
  return users;
}

/// A program with OpenMP regions of its own has asked for the binding, and keeps it.
void give_mask_back() {
  if (mask_before_loading.count() > 0 && thread_affinity() != mask_before_loading && users_of_runtime() == 1)
    was_given_back = set_thread_affinity(mask_before_loading);
}

}  // namespace

extern "C" [[gnu::visibility("hidden")]] auto* esidh_note_mask_before_loading() {
  // A sanitizer would intercept sched_getaffinity, and a direct call might go through an entry of the
  // procedure linkage table that is not filled in yet.
  auto* const volatile system_call = &syscall;
  system_call(SYS_sched_getaffinity, 0, sizeof mask_before_loading, &mask_before_loading);
  return &give_mask_back;
}
extern "C" [[gnu::visibility("hidden"), gnu::ifunc("esidh_note_mask_before_loading")]] void
esidh_after_loading();

namespace {

[[gnu::constructor]] void on_loading() { esidh_after_loading(); }

}  // namespace
#endif

}  // namespace esidh::parallel
