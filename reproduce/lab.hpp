#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "bench/measure/lineup.hpp"

namespace esidh::reproduce {

/// Thrown out of a table whose measurement was interrupted.
struct Interrupted : std::exception {};

/// Makes the measurements that tables ask for, each once, and stores their raw samples at once.
class Lab {
 public:
  /// Every time budget is multiplied by `time_scale`.
  Lab(std::filesystem::path raw_folder, bool overwrite, double time_scale, const bench::Observer& observer);

  /// `id` names the run and its file. `open`, if it is there, opens the contestants in place of the request's
  /// job. Throws Interrupted or Error.
  const bench::Results& run(const std::string& id, bench::Request request,
                            const std::function<bench::Lineup(const bench::Observer&)>& open = {});
  /// Puts a run's own tables and figures into the report.
  void exhibit(const std::string& id);

  /// A search's effort, shortened like the runs. Where little would be left, it is 0.
  [[nodiscard]] std::int64_t effort(std::int64_t full) const;
  /// Shows how far a table without runs is. Throws Interrupted.
  void note_progress(double fraction) const;

  [[nodiscard]] const std::vector<std::filesystem::path>& exhibits() const { return exhibits_; }
  /// The complete ones, by their ids.
  [[nodiscard]] const std::map<std::string, bench::Results>& runs() const { return runs_; }

 private:
  [[nodiscard]] std::filesystem::path file_of(const std::string& id) const {
    return folder_ / (id + ".json");
  }

  std::filesystem::path folder_;
  bool overwrite_;
  double time_scale_;
  const bench::Observer& observer_;
  std::map<std::string, bench::Results> runs_;
  std::vector<std::filesystem::path> exhibits_;
};

}  // namespace esidh::reproduce
