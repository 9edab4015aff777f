#pragma once

#include <string>
#include <vector>

#include "primes/rival.hpp"
#include "support/files.hpp"

namespace esidh::primes {

/// What a search file holds besides the search.
struct Extras {
  int cores = 0;  ///< The proposals were ranked for this many cores, if they were ranked.
  bool is_checkpoint = false;
  std::optional<SidhPrime> best_sidh{};
  std::string measured{};  ///< This is the JSON of a benchmark, if there was one.
};

/// Writes the stored form of a search, as a result or as a checkpoint. The proposals of a checkpoint are in
/// the order of the search.
void write_search_file(const support::Sink& sink, const Search& search,
                       const std::vector<Proposal>& proposals, const Extras& extras);

/// Throws Error.
Search read_search_file(const std::string& path);

/// Joins the complete shards of one search. Throws Error that names a file from another search, one that is
/// unfinished or repeated, or the shards that are missing.
Search merge_search_files(const std::vector<std::string>& paths);

}  // namespace esidh::primes
