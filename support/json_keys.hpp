#pragma once

#include <string_view>

namespace esidh::support {

/// Throws Error if an object of this JSON text has a key twice, since a parser would silently keep only one
/// of its values. `what` names the file, and `aside` stands before the message's remedy.
void require_distinct_keys(std::string_view json, std::string_view what, std::string_view aside = {});

}  // namespace esidh::support
