#pragma once

#include <array>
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
  std::vector<bench::PeerRequest> authors{};  ///< Builds of the eSIDH authors' code.
  render::ReportStyle style{};
};

struct Reproduced {
  std::array<std::string, 3> findings{};
  /// It opens with the findings, and has the tally, the machine, and the warnings of every run.
  render::Table summary{};
  std::vector<Sheet> sheets{};
  std::vector<std::filesystem::path> files{};
};

/// Makes the tables in turn, storing each at once, passes them to `finished`, and then writes the report.
/// After an interruption both have what was finished, and the same call goes on from there. Throws Error.
Reproduced reproduce(const std::vector<Reproduction>& tables, const ReproduceOptions& options,
                     const bench::Observer& observer, const std::function<void(const Reproduced&)>& finished);

/// One JSON object: the findings, the claims and their tallies, the machine, the warnings, the tables and the
/// files.
std::string to_json(const Reproduced& reproduced);

}  // namespace esidh::reproduce
