#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/command.hpp"
#include "primes/checkpoint.hpp"
#include "primes/search_file.hpp"

namespace esidh::cli {

/// The exponent of --alice-degree, if that is given. Throws Error.
std::optional<int> read_alice_exponent(const Arguments& arguments);

/// What `primes search` and `primes merge` have in common: they finish a search under a checkpoint, and then
/// rank, store, print and measure its primes.
class PrimeList {
 public:
  static std::vector<Option> with_options(std::vector<Option> own);

  /// Checks the options, and that the files can be written. `out` and `checkpoint` are the paths for those
  /// options, or empty. Throws Error.
  PrimeList(const Arguments& arguments, std::string out, const std::string& checkpoint);

  /// Without --level and --alice-degree, Alice's degree is fixed as it was in the search.
  void present(primes::Search search);

 private:
  /// Searches and ranks. If a signal comes, it saves the work and ends the process.
  void finish();
  [[nodiscard]] std::string table() const;
  [[nodiscard]] std::string notes_on_ranks() const;
  /// Gives the run as JSON, and as text.
  [[nodiscard]] std::pair<std::string, std::string> race() const;

  const Arguments& arguments_;
  std::string out_;
  std::size_t top_;
  std::size_t to_measure_;
  std::string level_;
  std::optional<int> alice_exponent_;
  std::optional<primes::Checkpoint> checkpoint_;
  primes::Search search_;
  std::vector<primes::Proposal> proposals_;
  primes::Extras extras_;  ///< Its cores are 0 if nothing is ranked.
};

}  // namespace esidh::cli
