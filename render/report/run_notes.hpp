#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/results/results.hpp"
#include "render/tables/table.hpp"

// What is said around the tables of a run.

namespace esidh::render {

/// The machine, the build and the length of a run, each under its name.
Facts facts_of(const bench::Results& results);

/// Such as "a key exchange within a batch".
std::string subject_of(const bench::Results& results);

/// The range of the crossings in the clean rounds of the chosen teams, such as "45 to 60 ns". It is empty if
/// none of them has enough such rounds for a figure.
std::string crossings_text(const bench::Results& results,
                           const std::function<bool(const bench::Row&)>& is_chosen);

/// Where simulated figures come from.
std::string prediction_note(const bench::Results& results);
/// How a peer's work differs from ours, and how far its outputs were checked. Each follows the peer's name.
std::vector<const char*> peer_notes(const bench::Contestant& who);

}  // namespace esidh::render
