#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace esidh::support {

/// The first key that an object of this JSON text has twice. A parser would silently keep only one of its
/// values.
std::optional<std::string> repeated_key(std::string_view json);

}  // namespace esidh::support
