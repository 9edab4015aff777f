#pragma once

#include <string_view>
#include <vector>

namespace esidh::strategies {

/// The lists of whole numbers in a text that was pasted from a program or a paper. There is at least one.
/// If `party` is "alice" or "bob", lists that are labelled for the other party are left out. `what` names the
/// text. Throws Error.
std::vector<std::vector<int>> read_pasted_lists(std::string_view text, std::string_view what,
                                                std::string_view party);

}  // namespace esidh::strategies
