#include "parallel/preparation.hpp"

#include <atomic>
#include <future>
#include <vector>

namespace esidh::parallel {

void prepare_each(std::size_t count, int threads, FunctionRef<void(std::size_t)> body) {
  std::atomic<std::size_t> next = 0;
  const auto take_jobs = [&] {
    for (std::size_t index = next++; index < count; index = next++) body(index);
  };
  std::vector<std::future<void>> helpers;
  for (std::size_t thread = 1; thread < std::min<std::size_t>(threads, count); ++thread)
    helpers.push_back(std::async(std::launch::async | std::launch::deferred, take_jobs));
  take_jobs();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace esidh::parallel
