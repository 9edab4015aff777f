#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace esidh::bench {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// How long work talks to whoever started it. None of these is called while a sample is being timed.
struct Observer {
  std::function<void(const std::string& line)> notice = [](const std::string&) {};
  std::function<void(std::string_view stage, double fraction)> progress = [](std::string_view, double) {};
  /// Once this is true, a run ends and keeps the rounds that are complete.
  std::function<bool()> interrupted = [] { return false; };
};

}  // namespace esidh::bench
