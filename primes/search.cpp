#include "primes/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <utility>

#include "parallel/loop.hpp"
#include "parallel/topology.hpp"
#include "primes/fermat.hpp"
#include "primes/proof.hpp"
#include "primes/sieve.hpp"
#include "support/text.hpp"

namespace esidh::primes {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds batch_time{0.25};
constexpr std::uint64_t max_batch_candidates = 1 << 18;

std::string time_left(Seconds left) {
  const double seconds = left.count();
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 172'800 ? fmt::format("{:.0f} h", seconds / 3600)
                           : fmt::format("{:.0f} days", seconds / 86'400);
}

/// Sieves and tests batches of cells on a team.
class Tester {
 public:
  explicit Tester(const Space& space)
      : space_(space), team_(parallel::default_cores(), false), workers_(team_.size()) {}

  /// Appends the primes, in the order of the cells.
  void test(const std::vector<Cell>& cells, std::vector<Candidate>& primes) {
    for (Worker& worker : workers_) worker.survivors.clear();
    team_.run([&](int thread, int threads) {
      Worker& worker = workers_[thread];
      if (!worker.sieve) worker.sieve.emplace(space_);
      for (std::size_t i = cells.size() * thread / threads; i < cells.size() * (thread + 1) / threads; ++i) {
        worker.sieve->sift(cells[i], worker.survivors);
      }
    });
    std::vector<Candidate> survivors;
    for (const Worker& worker : workers_)
      survivors.insert(survivors.end(), worker.survivors.begin(), worker.survivors.end());

    std::vector<char> is_prime(survivors.size());
    parallel::for_each_index(team_, survivors.size(), [&](std::size_t i, int thread) {
      is_prime[i] = static_cast<char>(is_proved_prime(survivors[i], workers_[thread].fermat));
    });
    for (std::size_t i = 0; i < survivors.size(); ++i) {
      if (is_prime[i] != 0) primes.push_back(survivors[i]);
    }
  }

 private:
  struct Worker {
    std::optional<Sieve> sieve;
    FermatTest fermat;
    std::vector<Candidate> survivors;
  };

  [[nodiscard]] bool is_proved_prime(const Candidate& candidate, FermatTest& fermat) const {
    const mpz_class n = space_.value(candidate);
    if (!fermat.passes(n)) return false;
    std::vector<core::PrimePower> known = space_.odd_powers(candidate);
    known.insert(known.begin(), {2, candidate.two});
    const Verdict verdict = prove(n, known);
    // The rest of p + 1 is below 2^30, so it can be half of p only where p is below 2^64, and settled anyway.
    if (verdict.kind == Verdict::Kind::probable_prime)
      throw std::logic_error("no proof found for " + space_.expression(candidate));
    return verdict.kind == Verdict::Kind::prime;
  }

  const Space& space_;
  parallel::Team team_;
  std::vector<Worker> workers_;
};

/// Calls `visit` with the cells of a shard: those that start within its share of the candidates.
void for_each_cell_of(const Search& search, std::uint64_t total,
                      const std::function<bool(const Cell&)>& visit) {
  const auto boundary = [&](int shards) {
    return static_cast<std::uint64_t>(__uint128_t{total} * shards / search.shard.count);
  };
  const std::uint64_t begin = boundary(search.shard.index - 1);
  const std::uint64_t end = boundary(search.shard.index);
  std::uint64_t next = 0;
  for_each_cell(search.space, [&](const Cell& cell) {
    const std::uint64_t start = std::exchange(next, next + cell.candidates);
    return start < begin || (start < end && visit(cell));
  });
}

}  // namespace

void advance(Search& search, const Watcher& watcher) {
  std::uint64_t total = 0;
  std::uint64_t cells_seen = 0;
  const auto keep_counting = [&] {
    if (++cells_seen % (1 << 20) == 0)
      watcher.progress(fmt::format("counting candidates, {} so far", total), 0);
    return cells_seen % 1024 != 0 || !watcher.interrupted();
  };
  for_each_cell(search.space, [&](const Cell& cell) { return total += cell.candidates, keep_counting(); });
  std::uint64_t own = search.shard.count == 1 ? total : 0;
  if (search.shard.count > 1)
    for_each_cell_of(search, total,
                     [&](const Cell& cell) { return own += cell.candidates, keep_counting(); });
  if (watcher.interrupted()) return;
  search.candidates = own;

  Tester tester(search.space);
  const auto start = Clock::now();
  const std::uint64_t tested_before = search.tested;
  std::uint64_t batch_size = 16;
  std::uint64_t reached = 0;
  std::vector<Cell> batch;
  const auto finish_batch = [&] {
    const auto batch_start = Clock::now();
    tester.test(batch, search.primes);
    batch.clear();
    search.tested = reached;
    const auto now = Clock::now();
    const double growth = std::clamp(batch_time / (now - batch_start), 0.5, 4.0);
    batch_size = std::clamp<std::uint64_t>(
        static_cast<std::uint64_t>(growth * static_cast<double>(batch_size)), 16, max_batch_candidates);
    const auto ratio = [](std::uint64_t a, std::uint64_t b) {
      return static_cast<double>(a) / static_cast<double>(b);
    };
    watcher.progress(fmt::format("{}, {} left", support::counted(search.primes.size(), "prime"),
                                 time_left((now - start) * ratio(own - reached, reached - tested_before))),
                     ratio(reached, own));
    watcher.advanced(search);
    return !watcher.interrupted();
  };
  for_each_cell_of(search, total, [&](const Cell& cell) {
    reached += cell.candidates;
    if (reached <= search.tested) return true;
    batch.push_back(cell);
    return reached - search.tested < batch_size || finish_batch();
  });
  if (!batch.empty()) finish_batch();
  search.complete = search.tested >= search.candidates;
}

}  // namespace esidh::primes
