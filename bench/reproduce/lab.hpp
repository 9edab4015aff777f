#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "bench/measure/request.hpp"
#include "bench/measure/timing.hpp"
#include "bench/results/results.hpp"

namespace esidh::bench {

/// Thrown out of a table whose measurement was interrupted.
struct Interrupted : std::exception {};

/// Makes the measurements that tables ask for, each once, and stores their raw samples at once.
class Lab {
 public:
  /// Every time budget is multiplied by `time_scale`.
  Lab(std::filesystem::path raw_folder, bool overwrite, double time_scale, const Observer& observer);

  /// `id` names the run and its file. Throws Interrupted or Error.
  const Results& exchanges(const std::string& id, Request request);
  const Timings& time(const std::string& id, const std::vector<Job>& jobs, Seconds budget);

  /// The files of the complete runs of exchanges.
  [[nodiscard]] const std::vector<std::filesystem::path>& result_files() const { return result_files_; }

 private:
  [[nodiscard]] std::filesystem::path reserve(const std::string& id) const;
  [[nodiscard]] Observer observer_for(const std::string& id) const;

  std::filesystem::path folder_;
  bool overwrite_;
  double time_scale_;
  const Observer& observer_;
  std::map<std::string, Results> runs_;
  std::map<std::string, Timings> timings_;
  std::vector<std::filesystem::path> result_files_;
};

}  // namespace esidh::bench
