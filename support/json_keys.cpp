#include "support/json_keys.hpp"

#include <nlohmann/json.hpp>
#include <set>
#include <vector>

namespace esidh::support {

std::optional<std::string> repeated_key(std::string_view json) {
  using Event = nlohmann::json::parse_event_t;
  std::vector<std::set<std::string>> open;
  std::optional<std::string> repeated;
  const auto watch = [&](int /*depth*/, Event event, const nlohmann::json& parsed) {
    if (event == Event::object_start) open.emplace_back();
    if (event == Event::key && !open.back().insert(parsed.get<std::string>()).second && !repeated)
      repeated = parsed.get<std::string>();
    if (event == Event::object_end) open.pop_back();
    // Whatever is complete is dropped, so that a large file takes no memory.
    return event == Event::object_start || event == Event::array_start || event == Event::key;
  };
  [[maybe_unused]] const auto emptied = nlohmann::json::parse(json, watch, /*allow_exceptions=*/false);
  return repeated;
}

}  // namespace esidh::support
