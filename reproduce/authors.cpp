#include "reproduce/authors.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "bench/measure/measure.hpp"
#include "core/fp_asm/backends.hpp"
#include "reproduce/folder.hpp"
#include "support/errors.hpp"

namespace esidh::reproduce {

std::vector<AuthorsBuild> examine_builds(const std::vector<bench::PeerRequest>& libraries,
                                         const std::vector<std::string>& usable_sets) {
  if (!libraries.empty() && usable_sets.empty())
    support::fail_input(
        "none of these tables shows the authors' code; ask for esidh-4, esidh-5 or esidh-claims");
  std::vector<AuthorsBuild> builds;
  for (const bench::PeerRequest& library : libraries) {
    const std::string digest = digest_of(library.path, "authors' build");
    const std::vector<std::string> sets = bench::sets_of_peer(library.path);
    if (std::ranges::find_first_of(sets, usable_sets) == sets.end()) {
      support::fail_input("the authors' build {} is for {}, which these tables do not show; give one for {}",
                          support::in_quotes(library.path), fmt::join(sets, ", "),
                          fmt::join(usable_sets, " or "));
    }
    for (const std::string& set : sets) {
      if (std::ranges::count(usable_sets, set) > 0) builds.push_back({library, set, digest});
    }
  }
  // The order of the options changes nothing.
  const auto place = [](const AuthorsBuild& build) { return std::pair(build.set, build.library.cores); };
  std::ranges::stable_sort(builds, {}, place);
  if (const auto twice = std::ranges::adjacent_find(builds, {}, place); twice != builds.end()) {
    support::fail_input("the authors' builds {} and {} are both for {} on {}; give one of them",
                        support::in_quotes(twice[0].library.path), support::in_quotes(twice[1].library.path),
                        twice->set, bench::cores_text(twice->library.cores));
  }
  for (const AuthorsBuild& build : builds) {
    bench::measure({.sets = {Parameters::load(build.set)},
                    .variants = {Variant::automatic},
                    .schedules = {Schedule::fork_join},
                    .backends = {fp_asm::scalar_backend()},
                    .cores = {build.library.cores},
                    .peers = {build.library},
                    .rounds = 1});
  }
  return builds;
}

}  // namespace esidh::reproduce
