#pragma once

#include <span>
#include <string_view>

namespace esidh::detail {

struct BuiltinSet {
  std::string_view name;
  std::string_view json;
};

/// The files in esidh/params, which the build embeds.
std::span<const BuiltinSet> builtin_sets();

}  // namespace esidh::detail
