#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "primes/ranking.hpp"

namespace esidh::cli {

/// What `primes search` and `primes merge` do with a complete search: rank, store, print and measure.
class PrimeList {
 public:
  static std::vector<Option> with_options(std::vector<Option> own);

  /// Checks the options, and that `out` can be written if it is not empty. Throws Error.
  PrimeList(const Arguments& arguments, std::string out);

  /// Without --level, the level is the one that the search had.
  void present(primes::Search search);

 private:
  [[nodiscard]] std::string table(const primes::Search& search,
                                  const std::vector<primes::Proposal>& proposals) const;
  [[nodiscard]] std::string measured(const primes::Space& space,
                                     const std::vector<primes::Proposal>& proposals) const;

  const Arguments& arguments_;
  std::string out_;
  std::optional<primes::Level> level_;
  primes::Ranking ranking_;
  std::size_t top_;
  std::size_t to_measure_;
};

}  // namespace esidh::cli
