#pragma once

#include <string>
#include <string_view>

#include "bench/predict/forecast.hpp"

namespace esidh::bench {

/// Schedules in Chrome's trace event format, which Perfetto opens. A schedule is a process, each core one
/// of its threads, and its phases follow each other.
class ChromeTrace {
 public:
  /// `microseconds` is the length of one unit of the timelines.
  explicit ChromeTrace(double microseconds) : microseconds_(microseconds) {}

  void begin_process(const std::string& name, int cores);
  void add_phase(std::string_view name, const PhaseForecast& phase);
  [[nodiscard]] std::string finish() const;

 private:
  void add(std::string_view event);

  double microseconds_;
  int process_ = 0;
  strategies::Time offset_ = 0;
  std::string events_;
};

}  // namespace esidh::bench
