#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "render/report/report.hpp"
#include "reproduce/catalogue.hpp"

namespace esidh::reproduce {

std::vector<Reproduction> all_reproductions();

/// The tables that a name stands for: "all", a paper ("esidh"), an id ("esidh-4"), or the number of a table
/// of the eSIDH paper ("4", "table4"). Throws Error.
std::vector<Reproduction> reproductions_named(const std::string& name);

struct ReproduceOptions {
  std::filesystem::path folder;
  bool overwrite = false;
  double time_scale = 1;
  render::ReportStyle style{};
};

struct Reproduced {
  render::Table tally;  ///< The verdicts of every sheet that has any.
  std::vector<Sheet> sheets{};
  std::vector<std::string> warnings{};  ///< About the runs, each of which they name.
  std::vector<std::filesystem::path> files{};
};

/// Makes the tables in turn, storing each at once, passes them to `finished`, and then writes the report.
/// After an interruption both have what was finished. Throws Error.
Reproduced reproduce(const std::vector<Reproduction>& tables, const ReproduceOptions& options,
                     const bench::Observer& observer, const std::function<void(const Reproduced&)>& finished);

/// One JSON object: the tally, the claims, the warnings, the tables and the files.
std::string to_json(const Reproduced& reproduced);

}  // namespace esidh::reproduce
