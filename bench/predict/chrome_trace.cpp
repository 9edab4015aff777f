#include "bench/predict/chrome_trace.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/operations/operation_table.hpp"
#include "strategies/own/task_list.hpp"
#include "support/files.hpp"
#include "support/json_parser.hpp"
#include "support/json_reader.hpp"

// Events are written as text: 64 schedules have a million of them, which would not fit well in a tree.

namespace esidh::bench {

ChromeTrace::ChromeTrace(support::Sink sink, double microseconds)
    : sink_(std::move(sink)),
      microseconds_(microseconds),
      unwritten_(fmt::format(R"({{"format":{},"label":"simulated","displayTimeUnit":"ns","traceEvents":[)",
                             support::stored_format)) {}

void ChromeTrace::add(std::string_view event) {
  unwritten_.append(std::exchange(has_events_, true) ? ",\n" : "\n").append(event);
}

void ChromeTrace::begin_process(const std::string& name, int cores) {
  ++process_;
  offset_ = 0;
  const std::string title = fmt::format("{} on {} (simulated)", name, support::counted(cores, "core"));
  add(fmt::format(R"({{"ph":"M","name":"process_name","pid":{},"args":{{"name":{}}}}})", process_,
                  support::trimmed(support::json_text(title, -1))));
  for (int core = 0; core < cores; ++core) {
    add(fmt::format(R"({{"ph":"M","name":"thread_name","pid":{},"tid":{},"args":{{"name":"core {}"}}}})",
                    process_, core + 1, core));
  }
}

void ChromeTrace::add_phase(std::string_view name, const PhaseForecast& phase) {
  const auto& [plan, timeline] = phase;
  // Whole nanoseconds, as viewers keep them, so that rounding cannot make neighbours overlap.
  const auto nanoseconds = [&](strategies::Time time) {
    return std::llround(1000 * microseconds_ * static_cast<double>(offset_ + time));
  };
  for (std::size_t index = 0; index < plan.graph.tasks.size(); ++index) {
    const strategies::Task& task = plan.graph.tasks[index];
    const auto known = name_of(task, plan.graph);
    const auto start = nanoseconds(timeline.start[index]);
    const auto length = nanoseconds(timeline.end[index]) - start;
    add(fmt::format(
        R"({{"ph":"X","name":"{}","cat":"{}","pid":{},"tid":{},"ts":{}.{:03},"dur":{}.{:03},"args":{{"curve":{},"position":{}{}}}}})",
        engine::operation_name(task.op, task.degree), name, process_, plan.ordering.tasks[index].core + 1,
        start / 1000, start % 1000, length / 1000, length % 1000, task.curve, task.position,
        known && known->is_in_a_tree() && !known->piece ? fmt::format(R"(,"prime":{})", known->prime) : ""));
  }
  offset_ += timeline.total();
  sink_(std::exchange(unwritten_, {}));
}

void ChromeTrace::finish() { sink_(unwritten_ + "\n]}\n"); }

}  // namespace esidh::bench
