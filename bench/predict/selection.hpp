#pragma once

#include <vector>

#include "esidh/parameters.hpp"

// How `bench` and `plan` read their lists of sets and variants. Every call throws Error.

namespace esidh::bench {

/// Adds a set unless it is there already. Rows know their set by its name, so a different set whose name is
/// taken gets #2, #3 and so on after it. A built-in name is refused instead, since a table would pass the
/// other set off as that one.
void add_set(std::vector<Parameters>& sets, const Parameters& set);

/// Those of `asked` that are automatic or among a set's own, or else the automatic one. A set with one
/// variant always gets that.
std::vector<Variant> fitting_variants(const std::vector<Variant>& asked, const std::vector<Variant>& own);

/// Refuses a variant that fits none of the sets.
void require_each_variant_fits(const std::vector<Parameters>& sets, const std::vector<Variant>& asked);

}  // namespace esidh::bench
