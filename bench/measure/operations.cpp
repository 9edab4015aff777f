// Single field and curve operations on one core, each repeated in a loop. Their operands are random, and
// their results are not checked here: the tests do that.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "bench/measure/choices.hpp"
#include "bench/measure/measure.hpp"
#include "bench/measure/operation_rig.hpp"
#include "protocol/setting.hpp"
#include "support/errors.hpp"

namespace esidh::bench {
namespace {

/// Long enough that reading the clock does not count, and short enough to fit between interruptions.
constexpr double least_sample_ns = 50'000;

class OperationRunner final : public Runner {
 public:
  OperationRunner(std::shared_ptr<const OperationRig> rig, const Operation& operation)
      : rig_(std::move(rig)), operation_(operation) {
    while (std::min(time_part(*this, 0), time_part(*this, 0)) * static_cast<double>(times_) < least_sample_ns)
      times_ *= 2;
  }

  void run(std::size_t /*part*/) override { operation_.repeat(times_); }
  [[nodiscard]] std::size_t items() const override { return times_; }
  [[nodiscard]] int threads_used() const override { return 1; }

 private:
  std::shared_ptr<const OperationRig> rig_;
  const Operation& operation_;
  std::size_t times_ = 1;
};

}  // namespace

Lineup open_operations(const Request& request, const Observer& observer) {
  Lineup lineup;
  std::set<std::string> known;
  std::vector<Contestant> opened;
  for (const Parameters& set : sets_to_measure(request)) {
    for (const auto& [choice, overrides] : combinations(request, protocol::setting_of(set).prime)) {
      if (observer.interrupted()) return lineup;
      Contestant who = contestant_on(set, Job::operation);
      who.backend = to_string(choice.backend);
      who.model = to_string(choice.model);
      who.cores = 1;
      if (std::ranges::count(opened, who) > 0) continue;
      opened.push_back(who);
      std::vector<std::shared_ptr<const OperationRig>> rigs(copies_for(request));
      for (auto& rig : rigs)
        rig = std::make_shared<const OperationRig>(protocol::setting_of(set, choice.model), choice.backend);
      for (std::size_t index = 0; index < rigs[0]->operations().size(); ++index) {
        const Operation& operation = rigs[0]->operations()[index];
        known.insert(who.operation = operation.name);
        if (!request.operations.empty() && std::ranges::count(request.operations, operation.name) == 0)
          continue;
        Row row{who};
        if (operation.builtin_ns > 0) row.builtin_ns = {operation.builtin_ns};
        if (operation.limb_products > 0) row.limb_products = {operation.limb_products};
        Series& series = lineup.series.emplace_back();
        series.entries.push_back({row, std::make_unique<OperationRunner>(rigs[0], operation)});
        for (const auto& rig : std::span(rigs).subspan(1))
          series.twins.push_back(std::make_unique<OperationRunner>(rig, rig->operations()[index]));
      }
    }
  }
  for (const std::string& name : request.operations) {
    if (!known.contains(name))
      support::fail_input("unknown operation {}; choose all, or from {}", support::in_quotes(name),
                          fmt::join(known, ", "));
  }
  return lineup;
}

}  // namespace esidh::bench
