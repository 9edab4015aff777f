#pragma once

#include <functional>

#include "core/field/field.hpp"

// About one pair of physical pages in a few hundred cannot both hold hot code at full speed. A program cannot
// choose its physical pages, so it tries some. docs/arithmetic.md has the evidence.

namespace esidh::core {

/// Puts the code that all formulas of this field share on pages where it is fast. It keeps its addresses.
/// This takes about a millisecond, and is for fields that will compute for long.
void settle_code(const Field& field);

/// Calls `move` until `seconds` gives about the least time so far twice, or a few times at most.
void move_until_settled(const std::function<double()>& seconds, const std::function<void()>& move);

/// Gives generated code other physical pages. It starts on a page, and has its last page to itself. Returns
/// false, and changes nothing, if the system refuses.
bool move_to_fresh_pages(fp_asm::CodeBytes code);

}  // namespace esidh::core
