#pragma once

#include <chrono>
#include <string>

#include "primes/search.hpp"

namespace esidh::primes {

/// The file that lets a search go on after a kill. It is replaced whole, so it always holds every prime of
/// some first part of the space, and then the forecasts of the ranking so far. With an empty path nothing is
/// kept. Every call throws Error.
class Checkpoint {
 public:
  explicit Checkpoint(std::string path);

  [[nodiscard]] bool is_kept() const { return !path_.empty(); }

  /// Takes over the file's progress, if there is a file and it is not behind. One of another search is
  /// refused, and left alone. A finished result of this search is taken over too, but is then neither
  /// replaced nor removed.
  bool resume(Search& search);
  void save(const Search& search);
  /// About once a second, and more rarely where the list is so long that saving would slow the search.
  void save_if_due(const Search& search);
  void remove() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::string path_;
  Clock::time_point due_ = Clock::now();
};

}  // namespace esidh::primes
