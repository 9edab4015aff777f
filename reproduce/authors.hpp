#pragma once

#include <string>
#include <vector>

#include "bench/measure/request.hpp"

namespace esidh::reproduce {

/// The eSIDH paper has times for one core up to this many.
inline constexpr int most_cores_in_paper = 3;

/// A build of the eSIDH authors' code for one set, and the cores that it is to run on.
struct AuthorsBuild {
  bench::PeerRequest library;
  std::string set;
  std::string digest;  ///< This is the SHA-256 of its file.
};

/// Finds the set of each library among those that the tables can show, and checks it on one exchange, so that
/// a wrong build ends the run before anything is measured. Throws Error.
std::vector<AuthorsBuild> examine_builds(const std::vector<bench::PeerRequest>& libraries,
                                         const std::vector<std::string>& usable_sets);

}  // namespace esidh::reproduce
