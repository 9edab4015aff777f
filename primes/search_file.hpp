#pragma once

#include <string>
#include <vector>

#include "primes/ranking.hpp"

namespace esidh::primes {

/// The stored form of a search, as a result or as a checkpoint. `cores` is what the proposals were ranked
/// for, or 0.
std::string to_search_file(const Search& search, const std::vector<Proposal>& proposals, int cores);

/// Throws Error.
Search read_search_file(const std::string& path);

/// Joins the complete shards of one search. Throws Error that names a file from another search, one that is
/// unfinished or repeated, or the shards that are missing.
Search merge_search_files(const std::vector<std::string>& paths);

}  // namespace esidh::primes
