#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "bench/reproduce/catalogue.hpp"

namespace esidh::bench {

std::vector<Reproduction> all_reproductions();

/// The tables that a name stands for: "all", a paper ("esidh"), an id ("esidh-4"), or the number of a table
/// of the eSIDH paper ("4", "table4"). Throws Error.
std::vector<Reproduction> reproductions_named(const std::string& name);

struct ReproduceOptions {
  std::filesystem::path folder;
  bool overwrite = false;
  double time_scale = 1;
};

/// Makes the tables in turn, storing each and passing it to `finished` at once, then writes the report.
/// After an interruption the report has what was finished. Returns the files written. Throws Error.
std::vector<std::filesystem::path> reproduce(const std::vector<Reproduction>& tables,
                                             const ReproduceOptions& options, const Observer& observer,
                                             const std::function<void(const Table&)>& finished);

}  // namespace esidh::bench
