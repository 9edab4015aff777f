#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "bench/measure/lineup.hpp"
#include "reproduce/authors.hpp"
#include "reproduce/folder.hpp"

namespace esidh::reproduce {

/// Thrown out of a table whose measurement was interrupted.
struct Interrupted : std::exception {};

/// Makes the measurements that tables ask for, each once, and stores their raw samples at once. A complete
/// run from before an interruption is read and not made again.
class Lab {
 public:
  /// Every time budget is multiplied by `time_scale`.
  Lab(Folder& folder, double time_scale, std::vector<AuthorsBuild> authors, const bench::Observer& observer)
      : folder_(folder), time_scale_(time_scale), authors_(std::move(authors)), observer_(observer) {}

  /// `id` names the run and its file. `open`, if it is there, opens the contestants in place of the request's
  /// job. Throws Interrupted or Error.
  const bench::Results& run(const std::string& id, bench::Request request,
                            const std::function<bench::Lineup(const bench::Observer&)>& open = {});
  /// Gives a table the machine and the warnings of the runs that were asked for since the last call.
  void sign(render::Table& table);

  /// A search's effort, shortened like the runs. Where little would be left, it is 0.
  [[nodiscard]] std::int64_t effort(std::int64_t full) const;
  /// Shows how far a table without runs is. Throws Interrupted.
  void note_progress(double fraction) const;

  [[nodiscard]] const std::vector<AuthorsBuild>& authors() const { return authors_; }
  /// The complete ones, by their ids.
  [[nodiscard]] const std::map<std::string, bench::Results>& runs() const { return runs_; }

 private:
  Folder& folder_;
  double time_scale_;
  std::vector<AuthorsBuild> authors_;
  const bench::Observer& observer_;
  std::map<std::string, bench::Results> runs_;
  std::set<std::string> unsigned_runs_;
};

}  // namespace esidh::reproduce
