#include "bench/peers/functions.hpp"

#include <algorithm>
#include <tuple>
#include <type_traits>

#include "bench/peers/peer_library.hpp"

namespace esidh::bench {
namespace {

using In = const unsigned char*;
using Out = unsigned char*;

/// Each argument is the next input or the next output, as its type says.
template <class Status, class... Arguments>
Function find_function(void* library, const std::string& name) {
  Status (*function)(Arguments...) = nullptr;
  if (!find_symbol(library, name, function)) return {};
  return [function](std::span<const Out> in, std::span<const Out> out) {
    auto input = in.begin();
    auto output = out.begin();
    const std::tuple<Arguments...> arguments{*(std::is_same_v<Arguments, In> ? input++ : output++)...};
    if constexpr (std::is_void_v<Status>) {
      std::apply(function, arguments);
      return 0;
    } else {
      return std::apply(function, arguments);
    }
  };
}

template <class Status>
std::vector<Function> exchange_functions(void* library, const std::string& suffix) {
  return {find_function<Status, In, Out>(library, "EphemeralKeyGeneration_A" + suffix),
          find_function<Status, In, Out>(library, "EphemeralKeyGeneration_B" + suffix),
          find_function<Status, In, In, Out>(library, "EphemeralSecretAgreement_A" + suffix),
          find_function<Status, In, In, Out>(library, "EphemeralSecretAgreement_B" + suffix)};
}

std::vector<Function> kem_functions(void* library, const std::string& suffix) {
  return {find_function<int, Out, Out>(library, "crypto_kem_keypair" + suffix),
          find_function<int, Out, Out, In>(library, "crypto_kem_enc" + suffix),
          find_function<int, Out, In, In>(library, "crypto_kem_dec" + suffix)};
}

}  // namespace

std::vector<Function> find_functions(void* library, Job job, const std::string& suffix, bool has_status) {
  std::vector<Function> found = job == Job::kem ? kem_functions(library, suffix)
                                : has_status    ? exchange_functions<int>(library, suffix)
                                                : exchange_functions<void>(library, suffix);
  if (std::ranges::any_of(found, std::logical_not())) found.clear();
  return found;
}

}  // namespace esidh::bench
