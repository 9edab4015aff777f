#pragma once

#include <string>
#include <string_view>

#include "support/long_json.hpp"

namespace esidh::bench {

/// Parses a result file or a table file of any release, and gives it the shape that today's has. No reader
/// needs to know an older one. The text must outlive the result, and `what` names the file. Throws Error.
support::LongJson read_migrated(std::string_view text, const std::string& what);

/// Ends the message about a result file that cannot be read.
inline constexpr std::string_view result_remedy = "use a file that `esidh bench --out` wrote";

}  // namespace esidh::bench
