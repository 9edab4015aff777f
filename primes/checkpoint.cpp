#include "primes/checkpoint.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "primes/search_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace esidh::primes {

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)) {
  if (!is_kept()) return;
  if (support::is_stream(path_)) {
    support::fail_input("the checkpoint {} is a stream, which cannot be read back; give --checkpoint a file",
                        support::in_quotes(path_));
  }
  support::require_writable(path_, true);
}

bool Checkpoint::resume(Search& search) {
  std::error_code absent;
  if (!is_kept() || !std::filesystem::exists(path_, absent)) return false;
  Search saved = read_search_file(path_);
  if (saved.space != search.space || saved.shard != search.shard) {
    support::fail_input(
        "the checkpoint {} is from another search or shard; repeat that search's options, or use another "
        "file",
        support::in_quotes(path_));
  }
  if (search.complete && !saved.complete) return false;
  saved.level = search.level;
  saved.alice_exponent = search.alice_exponent;
  search = std::move(saved);
  if (search.from_result) path_.clear();
  return true;
}

void Checkpoint::save(const Search& search) {
  if (!is_kept()) return;
  const auto start = Clock::now();
  // A checkpoint chooses no degrees, so its proposals are the bare primes.
  std::vector<Proposal> proposals(search.primes.size());
  for (std::size_t i = 0; i < proposals.size(); ++i) proposals[i].candidate = search.primes[i];
  support::store_result(
      path_,
      [&](const support::Sink& sink) { write_search_file(sink, search, proposals, {.is_checkpoint = true}); },
      true);
  due_ = Clock::now() + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (Clock::now() - start));
}

void Checkpoint::save_if_due(const Search& search) {
  if (Clock::now() >= due_) save(search);
}

void Checkpoint::remove() const {
  std::error_code ignored;
  if (is_kept()) std::filesystem::remove(path_, ignored);
}

}  // namespace esidh::primes
