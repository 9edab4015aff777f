#pragma once

#include <array>
#include <span>
#include <string>

#include "reproduce/sheet.hpp"

// What the verdicts come to, in numbers and in words.

namespace esidh::reproduce {

/// How many there are of each verdict.
using Tally = std::array<int, verdict_names.size()>;

/// Our verdicts on the claims that lead a group, each once.
Tally independent_claims(std::span<const Sheet> sheets);

/// Gives each sheet's implied claims to it, unless a sheet has them already.
void adopt_implied_claims(std::span<Sheet> sheets);

/// The sentence above a table. It is empty for one that judges nothing.
std::string opening_of(const Sheet& sheet);

/// Three sentences: the tally, the main finding, and how far the runs can be trusted. `asked` is the number
/// of tables that there would be without an interruption.
std::array<std::string, 3> findings_of(std::span<const Sheet> sheets, std::span<const Fault> runs,
                                       std::size_t asked);

/// The tally of each table.
render::Table verdict_table(std::span<const Sheet> sheets);
/// Every claim, with the ratios that follow from counts and from plans.
Sheet workings_table(std::span<const Sheet> sheets);

}  // namespace esidh::reproduce
